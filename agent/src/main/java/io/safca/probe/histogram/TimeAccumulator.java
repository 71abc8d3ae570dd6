package io.safca.probe.histogram;

import io.safca.model.Sample.Finished;
import io.safca.protocol.state.Counts;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.HdrHistogram.AbstractHistogram;

/** Times, recent and since the start, and the counts of pools that have ended. Its owner guards it. */
public final class TimeAccumulator {
    private final Map<Latency, RecentHistogram> histograms = new EnumMap<>(Latency.class);
    private final Map<Latency, Buckets> buckets = new EnumMap<>(Latency.class);
    private Counts carried = Counts.NONE;

    public TimeAccumulator() {
        for (Latency latency : Latency.values()) {
            histograms.put(latency, new RecentHistogram());
            buckets.put(latency, new Buckets());
        }
    }

    public void record(Finished task, int weight, long now) {
        for (Map.Entry<Latency, RecentHistogram> each : histograms.entrySet()) {
            each.getValue().record(each.getKey().of(task), weight, now);
            buckets(each.getKey()).record(each.getKey().of(task), weight);
        }
    }

    public void age(long now) {
        for (RecentHistogram histogram : histograms.values()) {
            histogram.age(now);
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
        return Objects.requireNonNull(buckets.get(latency));
    }

    public Counts carried() {
        return carried;
    }

    private RecentHistogram histogram(Latency latency) {
        return Objects.requireNonNull(histograms.get(latency));
    }
}
