package io.safca.protocol.state;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The agent at one moment. A scrape is written from it, and as JSON it is all that a fleet needs of a node.
 *
 * @param format rises only when a reader of the old one would misread the new
 * @param id of this run of the JVM
 * @param taken in nanoseconds, on a clock that means something only within one id
 * @param loopStalledSeconds 0 while the control loop runs
 * @param resources the values of the probes {@code cpu} and {@code memory}
 * @param total all pools together, with those that have ended
 * @param pools by name, and no more than {@link #MOST_POOLS}
 * @param omittedPools how many more there are, all of them in a better state or longer idle
 * @param standing among peers; a node may leave it out
 * @param incidents the open ones and the latest, newest first, and no more than {@link #MOST_INCIDENTS}; a node may leave them out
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
        int omittedPools,
        List<RuleState> rules,
        Standing standing,
        List<Incident> incidents) {
    public static final int FORMAT = 1;

    /** A pool has about a hundred series, and takes 3 kB of a snapshot. */
    public static final int MOST_POOLS = 500;

    public static final int MOST_INCIDENTS = 5;

    /** The upper bounds of every histogram's buckets, in seconds. A time that equals a bound is in its bucket. */
    public static final List<Double> BUCKET_BOUNDS = List.of(
            0.0001,
            0.001,
            0.0025,
            0.005,
            0.01,
            0.025,
            0.05,
            0.1,
            0.25,
            0.5,
            1.0,
            2.5,
            5.0,
            10.0,
            30.0,
            60.0,
            Double.POSITIVE_INFINITY);

    public Snapshot {
        standing = Objects.requireNonNullElse(standing, new Standing(false, "", 0, List.of(), Map.of()));
        incidents = Objects.requireNonNullElse(incidents, List.of());
    }

    /** The times are by latency: a compressed HdrHistogram of microseconds in Base64, or none if no task has ended lately. */
    public record Figures(Counts counts, Gauges gauges, Map<String, String> times) {}

    /**
     * One pool.
     *
     * @param attributes those of its MBean that are no {@code Measurements}, in lower camel case
     * @param buckets by latency
     * @param endpoints a node may leave them out
     */
    public record PoolState(
            String name,
            Map<String, Object> attributes,
            Figures figures,
            double oldestWaitSeconds,
            Map<String, BucketCounts> buckets,
            List<EndpointReport> endpoints) {
        public PoolState {
            endpoints = Objects.requireNonNullElse(endpoints, List.of());
        }
    }

    /** The counts are of each of {@link #BUCKET_BOUNDS} by itself. */
    public record BucketCounts(List<Long> counts, double sumSeconds) {}

    public record RuleState(String name, boolean enabled, long firings, long failedActions) {}
}
