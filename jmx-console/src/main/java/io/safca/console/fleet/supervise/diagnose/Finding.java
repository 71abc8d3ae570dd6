package io.safca.console.fleet.supervise.diagnose;

import io.safca.console.fleet.supervise.observe.Observation;

/** One node's condition in one round, and the evidence for it. */
public record Finding(Observation.Node node, NodeCondition condition, String why) {
    public String name() {
        return node.member().name();
    }

    public boolean is(NodeCondition other) {
        return condition == other;
    }

    /** Nothing at all was heard from it. */
    boolean silent() {
        return node.local().silent() && node.pool() == null && (node.suspected() || is(NodeCondition.BROKEN));
    }

    public boolean finishesNothing() {
        return node.pool() != null && Double.isInfinite(node.pool().paceMillis());
    }
}
