package io.safca.probe.histogram;

import io.safca.model.Sample.Finished;
import io.safca.protocol.state.Counts;
import org.HdrHistogram.AbstractHistogram;

/** Times, recent and since the start, and the counts of pools that have ended. Its owner guards it. */
public final class TimeAccumulator {
    private final RecentHistogram recentWaits = new RecentHistogram();
    private final RecentHistogram recentRuns = new RecentHistogram();
    private final RecentHistogram recentResponses = new RecentHistogram();
    private final Buckets waits = new Buckets();
    private final Buckets runs = new Buckets();
    private final Buckets responses = new Buckets();
    private Counts carried = Counts.NONE;

    public void record(Finished task, int weight, long now) {
        for (Latency latency : Latency.values()) {
            histogram(latency).record(latency.of(task), weight, now);
            buckets(latency).record(latency.of(task), weight);
        }
    }

    public void age(long now) {
        for (Latency latency : Latency.values()) {
            histogram(latency).age(now);
        }
    }

    /** For an idle pool. No time is lost. */
    public void shrink() {
        for (Latency latency : Latency.values()) {
            histogram(latency).encode();
        }
    }

    public void absorb(TimeAccumulator other, Counts counts, long now) {
        carried = carried.plus(counts);
        for (Latency latency : Latency.values()) {
            histogram(latency).absorb(other.histogram(latency), now);
            buckets(latency).add(other.buckets(latency));
        }
    }

    public void addTo(AbstractHistogram total, Latency latency, long now) {
        histogram(latency).addTo(total, now);
    }

    public Buckets buckets(Latency latency) {
        return switch (latency) {
            case WAIT -> waits;
            case RUN -> runs;
            case RESPONSE -> responses;
        };
    }

    public Counts carried() {
        return carried;
    }

    private RecentHistogram histogram(Latency latency) {
        return switch (latency) {
            case WAIT -> recentWaits;
            case RUN -> recentRuns;
            case RESPONSE -> recentResponses;
        };
    }
}
