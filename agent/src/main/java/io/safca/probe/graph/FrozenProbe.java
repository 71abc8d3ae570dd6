package io.safca.probe.graph;

import io.safca.probe.Probe;
import io.safca.probe.histogram.Latency;
import io.safca.probe.histogram.RecentHistogram;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import java.util.EnumMap;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;

/** A probe's measurements at one moment. Nothing changes its histograms, but reading one moves its iterator. */
record FrozenProbe(Counts counts, Gauges gauges, Map<Latency, PackedHistogram> histograms) implements Probe {
    static FrozenProbe of(Probe probe) {
        if (probe instanceof FrozenProbe frozen) {
            return frozen;
        }
        Map<Latency, PackedHistogram> histograms = new EnumMap<>(Latency.class);
        for (Latency latency : Latency.values()) {
            Histogram times = probe.histogram(latency);
            if (times.getTotalCount() > 0) {
                PackedHistogram packed = new PackedHistogram(RecentHistogram.DIGITS);
                packed.add(times);
                histograms.put(latency, packed);
            }
        }
        return new FrozenProbe(probe.counts(), probe.gauges(), histograms);
    }

    /** What a stopped probe leaves, so that no total above it falls. */
    static FrozenProbe countsOf(Probe probe) {
        return new FrozenProbe(probe.counts(), Gauges.NONE, Map.of());
    }

    @Override
    public synchronized void addTo(Histogram total, Latency latency) {
        PackedHistogram times = histograms.get(latency);
        if (times != null) {
            total.add(times);
        }
    }
}
