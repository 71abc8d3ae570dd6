package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.settings.ActionStep;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something to do, and why.
 *
 * @param node null if it concerns no present node
 * @param nodes the size of the fleet before it
 */
public record Action(Kind kind, @Nullable Member node, List<ActionStep> steps, int nodes, String reason) {
    public enum Kind {
        ADD,
        REMOVE,
        /** In place. */
        RESTART,
        /** A restart that starts the replacement first. */
        REPLACE,
        RESTART_BALANCER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public boolean restarts() {
        return kind == Kind.RESTART || kind == Kind.REPLACE;
    }

    /** The size of the fleet once that step is done. */
    public int nodesAfter(ActionStep step) {
        List<ActionStep> done = steps.subList(0, steps.indexOf(step) + 1);
        return nodes + (done.contains(ActionStep.ADD) ? 1 : 0) - (done.contains(ActionStep.REMOVE) ? 1 : 0);
    }

    public String title() {
        return kind + (node == null ? "" : " " + node.name());
    }
}
