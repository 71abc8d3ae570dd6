package io.safca.benchmarks.fleet.commit;

import java.util.Locale;

/**
 * What goes wrong in one change.
 *
 * @param node whose request of that step sets it off, and which is hurt if any is
 * @param delivered whether the node has carried that request out by then. Its answer is not yet with the console.
 */
record Fault(Step step, Harm harm, int node, boolean delivered) {
    /** The operations of a change. To get to an abort, the next node drops the change just before its commit, as if it had expired. */
    enum Step {
        PREPARE,
        COMMIT,
        SETTLE,
        ABORT;

        String operation() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** By SIGKILL, or SIGSTOP. */
    enum Harm {
        CONSOLE_KILLED,
        CONSOLE_PAUSED,
        NODE_KILLED,
        NODE_PAUSED,
        BOTH_KILLED;

        boolean killsConsole() {
            return this == CONSOLE_KILLED || this == BOTH_KILLED;
        }

        boolean killsNode() {
            return this == NODE_KILLED || this == BOTH_KILLED;
        }
    }

    /** Goes through every step, harm and moment in turn. */
    static Fault number(int trial, int node) {
        int steps = Step.values().length;
        int harms = Harm.values().length;
        return new Fault(
                Step.values()[trial % steps],
                Harm.values()[trial / steps % harms],
                node,
                trial / steps / harms % 2 == 1);
    }
}
