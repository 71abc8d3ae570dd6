package io.safca.probe.graph;

import io.safca.probe.host.Cgroup;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Nanos;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The JVM's processors, heap and collectors. */
public final class Resources {
    private Resources() {}

    static Sensor sensor(String id) {
        return switch (id) {
            case "memory" -> Resources::heap;
            case "cpu" -> new Cpu();
            default -> () -> ResourceLimits.MANAGED ? Collectors.read() : Map.of();
        };
    }

    /** With a memory of its own of the reading before. */
    public static Supplier<Map<String, Double>> cpu() {
        return new Cpu()::read;
    }

    public static Map<String, Double> heap() {
        Runtime runtime = Runtime.getRuntime();
        double used = (double) (runtime.totalMemory() - runtime.freeMemory());
        Map<String, Double> values = new LinkedHashMap<>();
        values.put("heapPercent", 100 * used / runtime.maxMemory());
        values.put("heapUsedBytes", used);
        values.put("heapMaxBytes", (double) runtime.maxMemory());
        return values;
    }

    /** The share is over the time since the reading before, and at least a second. The JDK's load figure is the application's. */
    private static final class Cpu implements Sensor {
        private long readAt = Nanos.now();
        private long used = cpuTime();
        private double busyCores = Double.NaN;

        private static long cpuTime() {
            return ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .map(Duration::toNanos)
                    .orElse(-1L);
        }

        @Override
        public synchronized Map<String, Double> read() {
            long now = Nanos.now();
            long total = cpuTime();
            if (total < 0) {
                return Map.of();
            }
            boolean whole = now - readAt >= Nanos.SECOND;
            double lately =
                    whole || Double.isNaN(busyCores) ? (double) (total - used) / Math.max(1, now - readAt) : busyCores;
            if (whole) {
                busyCores = lately;
                readAt = now;
                used = total;
            }
            double cores = Cgroup.OWN.cores();
            Map<String, Double> values = new LinkedHashMap<>();
            values.put("cpuPercent", Math.min(100, 100 * lately / cores));
            values.put("cpuSeconds", (double) total / Nanos.SECOND);
            values.put("cores", cores);
            return values;
        }
    }

    private static final class Collectors {
        static Map<String, Double> read() {
            Map<String, Double> values = new LinkedHashMap<>();
            for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
                values.merge("gcMillis", (double) Math.max(0, collector.getCollectionTime()), Double::sum);
                values.merge("gcCount", (double) Math.max(0, collector.getCollectionCount()), Double::sum);
            }
            return values;
        }
    }
}
