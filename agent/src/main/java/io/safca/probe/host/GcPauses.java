package io.safca.probe.host;

import io.safca.protocol.Nanos;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The time for which collectors have stopped the JVM. It belongs to the loop. */
public final class GcPauses {
    /** Found at first use, so that a JVM with no work for the agent loads none of them. */
    private @Nullable List<GarbageCollectorMXBean> collectors;

    /** Nanoseconds since the JVM started; always 0 in a runtime that cannot tell. */
    public long total() {
        if (!ResourceLimits.MANAGED) {
            return 0;
        }
        if (collectors == null) {
            collectors = List.of(); // If the search fails, the loop goes on without it.
            // The beans of ZGC and Shenandoah that count cycles count the time beside the application too.
            collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .filter(collector -> !collector.getName().endsWith("Cycles"))
                    .toList();
        }
        long millis = 0;
        for (int i = 0; i < collectors.size(); i++) {
            millis += Math.max(0, collectors.get(i).getCollectionTime());
        }
        return millis * Nanos.MILLI;
    }
}
