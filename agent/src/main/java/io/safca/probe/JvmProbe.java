package io.safca.probe;

import io.safca.model.Counts;
import io.safca.model.Nanos;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The root composite. Its percentiles come from its pools' merged histograms, and its counts include pools that have
 * ended, so they never fall. Its monitor is held while measurements move between probes, and is taken before theirs.
 */
public final class JvmProbe implements Probe {
    public static final String ID = "jvm";

    private final Set<PoolProbe> pools = new LinkedHashSet<>();
    private final Tally ended = new Tally();

    /** Counts the moves, so that a reader can merge without the monitor, which the loop needs, and then check. */
    private long moves;

    public synchronized void add(PoolProbe probe) {
        pools.add(probe);
    }

    /** Drops the probe of a pool that has ended. What it measured goes on in the heir, or else here alone. */
    public synchronized void retire(PoolProbe probe, @Nullable PoolProbe heir) {
        if (!pools.remove(probe)) {
            return;
        }
        moves++;
        if (heir == null) {
            probe.foldInto(ended);
        } else {
            heir.inherit(probe);
        }
    }

    public synchronized List<PoolProbe> pools() {
        return new ArrayList<>(pools);
    }

    @Override
    public synchronized Counts counts() {
        Counts total = ended.carried();
        for (PoolProbe probe : pools) {
            total = total.plus(probe.counts());
        }
        return total;
    }

    @Override
    public Gauges gauges() {
        return pools().stream().map(PoolProbe::gauges).reduce(Gauges.NONE, Gauges::plus);
    }

    @Override
    public Histogram histogram(Latency latency) {
        long before = moves();
        Histogram total = merge(latency);
        synchronized (this) {
            return moves == before ? total : merge(latency);
        }
    }

    private synchronized long moves() {
        return moves;
    }

    private Histogram merge(Latency latency) {
        Histogram total = RecentHistogram.empty();
        synchronized (this) {
            ended.addTo(total, latency, Nanos.now());
        }
        for (PoolProbe probe : pools()) {
            probe.addTo(total, latency);
        }
        return total;
    }
}
