package io.safca.model;

import io.safca.protocol.Text;

/**
 * Who asks for a change, and why.
 *
 * @param why empty if no reason was given
 * @param cascade how many rules, each set off by the one before, have led to it
 */
public record Author(Role role, String who, String why, int cascade) {
    public static final Author OPERATOR = new Author(Role.OPERATOR, "operator", "", 0);
    public static final Author AGENT = new Author(Role.AGENT, "agent", "", 0);
    public static final Author FILE = new Author(Role.FILE, "file", "", 0);

    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_REASON = 500;

    /** Only an operator's changes are journalled, and can be undone. */
    public enum Role {
        OPERATOR,
        RULE,
        FILE,
        FLEET,
        AGENT
    }

    /** The name is the operator's own claim, so it follows the role and cannot pass for a rule's or a policy's. */
    public static Author operator(String name, String why) {
        if (name.length() > LONGEST_NAME || why.length() > LONGEST_REASON) {
            throw new IllegalArgumentException(
                    "who may have " + LONGEST_NAME + " characters, and why " + LONGEST_REASON);
        }
        return new Author(Role.OPERATOR, ("operator " + Text.plain(name.strip())).strip(), Text.plain(why.strip()), 0);
    }

    /** An operator who has changed the fleet's settings at a peer. */
    public static Author fleet(String name, String why) {
        return new Author(Role.FLEET, ("fleet " + Text.plain(name)).strip(), Text.plain(why), 0);
    }

    public static Author rule(String name, String why, int cascade) {
        return new Author(Role.RULE, "rule " + name, why, cascade);
    }
}
