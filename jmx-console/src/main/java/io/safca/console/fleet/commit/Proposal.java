package io.safca.console.fleet.commit;

/**
 * What an operator asks of every node.
 *
 * @param pinSeconds how long the script's pins last; 0 for no expiry
 */
public record Proposal(String script, long pinSeconds, String who, String why) {
    /** Only such a script does something else the second time. */
    public boolean multipliesASize() {
        return script.matches("(?is).*:\\s*size\\s*=[^;]*x.*");
    }

    public boolean isOnePin() {
        return script.matches("(?is)[^;]*:architecture=[^;]*");
    }
}
