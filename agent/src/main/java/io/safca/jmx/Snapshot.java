package io.safca.jmx;

import io.safca.model.Counts;
import io.safca.probe.Probe;
import io.safca.protocol.mbean.Measurements;
import java.util.List;
import java.util.Map;

/**
 * The agent at one moment. A scrape is written from it, and as JSON it is all that a fleet needs of a node.
 *
 * @param format rises only when a reader of the old one would misread the new
 * @param id of this run of the JVM
 * @param taken in nanoseconds, on a clock that means something only within one id
 * @param loopStalledSeconds 0 while the control loop runs
 * @param resources the values of the probes {@code cpu} and {@code memory}
 * @param total all pools together, with those that have ended
 */
public record Snapshot(
        int format,
        String id,
        long taken,
        String version,
        String mode,
        int budget,
        int borrowedThreads,
        String configProblem,
        double loopStalledSeconds,
        Map<String, Double> resources,
        Figures total,
        List<PoolState> pools,
        List<RuleState> rules) {
    static final int FORMAT = 1;

    /** The times are by latency: a compressed HdrHistogram of microseconds in Base64, or none if no task has ended lately. */
    public record Figures(Counts counts, Probe.Gauges gauges, Map<String, String> times) {}

    /**
     * One pool.
     *
     * @param attributes those of its MBean that are no {@link Measurements}, in lower camel case
     * @param buckets by latency
     */
    public record PoolState(
            String name,
            Map<String, Object> attributes,
            Figures figures,
            double oldestWaitSeconds,
            Map<String, BucketCounts> buckets) {}

    /** The counts are of each of {@link io.safca.probe.histogram.Buckets#UPPER_BOUNDS} by itself */
    public record BucketCounts(List<Long> counts, double sumSeconds) {}

    public record RuleState(String name, boolean enabled, long firings, long failedActions) {}
}
