package io.safca.console.fleet.supervise;

/** One node's condition in one round, and the evidence for it. */
record Finding(Observation.Node node, NodeCondition condition, String why) {
    String name() {
        return node.member().name();
    }

    boolean is(NodeCondition other) {
        return condition == other;
    }

    /** Nothing at all was heard from it. */
    boolean silent() {
        return node.local().silent() && node.pool() == null && (node.suspected() || is(NodeCondition.BROKEN));
    }

    boolean finishesNothing() {
        return node.pool() != null && Double.isInfinite(node.pool().paceMillis());
    }
}
