package io.safca.probe;

import io.safca.probe.histogram.Latency;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import java.util.Collection;
import org.HdrHistogram.Histogram;

/**
 * Several pools as if they were one: counts are added, and percentiles come from merged histograms.
 *
 * @param carried the counts of pools that have gone
 */
public record MergedProbe(Collection<Probe> parts, Counts carried) implements Probe {
    @Override
    public Counts counts() {
        return parts.stream().map(Probe::counts).reduce(carried, Counts::plus);
    }

    @Override
    public Gauges gauges() {
        return parts.stream().map(Probe::gauges).reduce(Gauges.NONE, Gauges::plus);
    }

    @Override
    public void addTo(Histogram total, Latency latency) {
        parts.forEach(part -> part.addTo(total, latency));
    }
}
