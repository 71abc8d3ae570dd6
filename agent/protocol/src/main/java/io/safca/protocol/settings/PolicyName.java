package io.safca.protocol.settings;

import io.safca.protocol.Choices;
import io.safca.protocol.Text;
import io.safca.protocol.script.Edit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A policy that an operator can choose: one of the agent's, or one from the user's jar. */
public record PolicyName(String label) {
    public static final PolicyName AUTO = new PolicyName("auto");
    public static final PolicyName SAFCA_Q = new PolicyName("safca-q");
    public static final PolicyName TCC = new PolicyName("tcc");

    private static final List<String> BUILT_IN =
            List.of("auto", "safca-q", "safca-a", "safca-b", "safca-r", "tcc", "manual");

    /** A JVM has one agent, which adds its user's policies before it reads any setting. */
    private static final CopyOnWriteArrayList<String> KNOWN = new CopyOnWriteArrayList<>(BUILT_IN);

    public static PolicyName parse(String text) {
        return new PolicyName(Choices.parse("policy", text, KNOWN));
    }

    public static PolicyName register(String label) {
        if (!label.matches("[a-z][a-z0-9-]{0,39}")) {
            throw new IllegalArgumentException(
                    "the name " + Text.quote(label) + " is not up to 40 lower-case letters, digits and hyphens");
        }
        if (BUILT_IN.stream().map(Choices::bare).anyMatch(Choices.bare(label)::equals) || label.equals(Edit.DEFAULT)) {
            throw new IllegalArgumentException("the name " + label + " is the agent's own");
        }
        KNOWN.addIfAbsent(label);
        return new PolicyName(label);
    }

    @Override
    public String toString() {
        return label;
    }
}
