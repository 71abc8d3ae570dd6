package io.safca.probe.histogram;

import io.safca.protocol.Nanos;
import java.util.Arrays;
import java.util.List;

/**
 * Times since the start, counted in buckets that are the same in every pool and JVM, so that they can be added across them.
 * Its owner guards it.
 */
public final class Buckets {
    /** In seconds. A time that equals a bound is in its bucket. */
    public static final List<Double> UPPER_BOUNDS = List.of(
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

    private final long[] counts = new long[UPPER_BOUNDS.size()];
    private double seconds;

    void record(long nanos, int weight) {
        double time = (double) Math.max(0, nanos) / Nanos.SECOND;
        int bucket = 0;
        while (time > UPPER_BOUNDS.get(bucket)) {
            bucket++;
        }
        counts[bucket] += weight;
        seconds += time * weight;
    }

    public void add(Buckets other) {
        Arrays.setAll(counts, bucket -> counts[bucket] + other.counts[bucket]);
        seconds += other.seconds;
    }

    /** Of each bucket by itself. */
    public List<Long> counts() {
        return Arrays.stream(counts).boxed().toList();
    }

    public double sumSeconds() {
        return seconds;
    }
}
