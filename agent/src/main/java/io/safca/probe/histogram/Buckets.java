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

    private final long[] counts = new long[Snapshot.BUCKET_BOUNDS.size()];
    private double seconds;

    void record(long nanos, int weight) {
        double time = (double) Math.max(0, nanos) / Nanos.SECOND;
        int bucket = 0;
        while (time > Snapshot.BUCKET_BOUNDS.get(bucket)) {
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
