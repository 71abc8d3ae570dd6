package io.safca.console.fleet.supervise.diagnose;

/** What is the matter with a node, and which of DynAlloc-SR's four suggestions follows from that. */
public enum NodeCondition {
    WELL("doNothing"),

    /** More work than it can do. It is not sick, so a restart would only lose its work. */
    BUSY("addWorkers"),

    /** Slow by itself. */
    SLOW("addWorkers"),

    /** It waits for another layer. */
    HELD_UP("otherLayerProblem"),

    /** Its tasks take ever longer, and not for another layer. However many nodes are like it, no further one would mend it. */
    AGED("restart"),

    /** Its pool or its JVM stands still. */
    STALLED("restart"),

    /** Its local requests fail, and no full pool explains it. */
    BROKEN("restart"),

    /** Unwell, but within its grace or being acted on. */
    EXCUSED("none");

    public final String suggestion;

    NodeCondition(String suggestion) {
        this.suggestion = suggestion;
    }
}
