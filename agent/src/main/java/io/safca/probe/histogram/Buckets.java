package io.safca.probe.histogram;

import io.safca.protocol.Nanos;
import io.safca.protocol.state.Snapshot;
import java.util.Arrays;
import java.util.List;

/**
 * Times since the start, counted in buckets that are the same in every pool and JVM, so that they can be added across them.
 * Its owner guards it.
 */
public final class Buckets {

    private static final long[] NONE = {};

    /** As far as the last bucket that has a time. */
    private long[] counts = NONE;

    private double seconds;

    void record(long nanos, int weight) {
        double time = (double) Math.max(0, nanos) / Nanos.SECOND;
        int bucket = 0;
        while (time > Snapshot.BUCKET_BOUNDS.get(bucket)) {
            bucket++;
        }
        growTo(bucket + 1);
        counts[bucket] += weight;
        seconds += time * weight;
    }

    public void add(Buckets other) {
        growTo(other.counts.length);
        for (int bucket = 0; bucket < other.counts.length; bucket++) {
            counts[bucket] += other.counts[bucket];
        }
        seconds += other.seconds;
    }

    private void growTo(int buckets) {
        counts = buckets > counts.length ? Arrays.copyOf(counts, buckets) : counts;
    }

    /** Of each bucket by itself. */
    public List<Long> counts() {
        return Arrays.stream(Arrays.copyOf(counts, Snapshot.BUCKET_BOUNDS.size()))
                .boxed()
                .toList();
    }

    public double sumSeconds() {
        return seconds;
    }
}
