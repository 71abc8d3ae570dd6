package io.safca.probe;

import io.safca.model.Counts;
import io.safca.model.Sample.Finished;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.HdrHistogram.AbstractHistogram;

/** Times, recent and since the start, and the counts of pools that have ended. Its owner guards it. */
final class TimeAccumulator {
    private final Map<Latency, RecentHistogram> histograms = new EnumMap<>(Latency.class);
    private final Map<Latency, Buckets> buckets = new EnumMap<>(Latency.class);
    private Counts carried = Counts.NONE;

    TimeAccumulator() {
        for (Latency latency : Latency.values()) {
            histograms.put(latency, new RecentHistogram());
            buckets.put(latency, new Buckets());
        }
    }

    void record(Finished task, int weight, long now) {
        for (Map.Entry<Latency, RecentHistogram> each : histograms.entrySet()) {
            each.getValue().record(each.getKey().of(task), weight, now);
            buckets(each.getKey()).record(each.getKey().of(task), weight);
        }
    }

    void age(long now) {
        for (RecentHistogram histogram : histograms.values()) {
            histogram.age(now);
        }
    }

    void absorb(TimeAccumulator other, Counts counts, long now) {
        carried = carried.plus(counts);
        for (Latency latency : Latency.values()) {
            histogram(latency).absorb(other.histogram(latency), now);
            buckets(latency).add(other.buckets(latency));
        }
    }

    void addTo(AbstractHistogram total, Latency latency, long now) {
        histogram(latency).addTo(total, now);
    }

    Buckets buckets(Latency latency) {
        return Objects.requireNonNull(buckets.get(latency));
    }

    Counts carried() {
        return carried;
    }

    private RecentHistogram histogram(Latency latency) {
        return Objects.requireNonNull(histograms.get(latency));
    }
}
