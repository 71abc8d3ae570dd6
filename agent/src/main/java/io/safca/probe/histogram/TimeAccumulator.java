package io.safca.probe.histogram;

import io.safca.model.Sample.Finished;
import io.safca.protocol.state.Counts;
import java.util.EnumMap;
import java.util.Map;
import org.HdrHistogram.AbstractHistogram;
import org.jspecify.annotations.Nullable;

/** Times, recent and since the start, and the counts of pools that have ended. Its owner guards it. */
public final class TimeAccumulator {
    /** Null while it has no recent times. */
    private @Nullable Map<Latency, RecentHistogram> recent;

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
        if (recent != null) {
            recent.values().forEach(histogram -> histogram.age(now));
            recent = histogram(Latency.RUN).isEmpty() ? null : recent;
        }
    }

    /** For an idle pool. No time is lost. */
    public void shrink() {
        if (recent != null) {
            recent.values().forEach(RecentHistogram::encode);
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
        if (recent != null) {
            histogram(latency).addTo(total, now);
        }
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
        if (recent == null) {
            recent = new EnumMap<>(Latency.class);
        }
        return recent.computeIfAbsent(latency, unused -> new RecentHistogram());
    }
}
