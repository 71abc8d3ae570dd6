package io.safca.console.supervise;

/** One node's condition in one round, and the evidence for it. */
record Finding(Observation.Node node, Condition condition, String why) {
    String name() {
        return node.member().name();
    }

    boolean is(Condition other) {
        return condition == other;
    }

    /** Nothing at all was heard from it. */
    boolean silent() {
        return node.local().silent() && node.pool() == null && (node.suspected() || is(Condition.BROKEN));
    }

    boolean finishesNothing() {
        return node.pool() != null && Double.isInfinite(node.pool().paceMillis());
    }
}
