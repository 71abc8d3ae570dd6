package io.safca.console.fleet.commit;

import java.util.List;

/**
 * How a change has ended, as a whole and on each node.
 *
 * @param why empty if it was made
 */
public record ChangeResult(String id, String script, Result result, String why, List<Vote> votes) {
    /** What became of the fleet. */
    public enum Result {
        /** Every node that took part has it. */
        CHANGED,
        /** No node has it. */
        UNCHANGED,
        /** Some node must be heard before it can end. */
        UNFINISHED
    }
}
