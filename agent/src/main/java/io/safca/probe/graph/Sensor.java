package io.safca.probe.graph;

import java.util.Map;

/** What a basic probe reads, other than a pool. */
interface Sensor {
    /** Its numbers, the chief one first; none if it cannot be read. It does not block. */
    Map<String, Double> read();

    /** Why it has no numbers; empty if it has. */
    default String problem() {
        return "";
    }

    /** Called every interval, for one that cannot be read on demand. */
    default void poll() {}
}
