package io.safca.probe;

import io.safca.pool.Pool;
import io.safca.probe.histogram.Latency;
import io.safca.probe.histogram.TimeAccumulator;
import io.safca.probe.host.Heartbeat;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Every pool of the JVM, listed or not. Its percentiles come from its pools' merged histograms, and its counts include pools that have
 * ended, so they never fall. Its monitor is held while measurements move between probes, and is taken before theirs.
 */
public final class JvmProbe {
    private final Map<Pool, PoolProbe> pools = new LinkedHashMap<>();
    private final TimeAccumulator ended = new TimeAccumulator();
    private final Heartbeat heartbeat = new Heartbeat();

    /** Counts the moves, so that a reader can merge without the monitor, which the loop needs, and then check. */
    private long moves;

    /** Of the loop that samples these pools. */
    public Heartbeat heartbeat() {
        return heartbeat;
    }

    public synchronized void add(PoolProbe probe) {
        probe.sampledBy(heartbeat);
        pools.put(probe.pool(), probe);
    }

    /** Drops the probe of a pool that has ended. What it measured goes on in the heir, or else here alone. */
    public synchronized void retire(PoolProbe probe, @Nullable PoolProbe heir) {
        if (!pools.remove(probe.pool(), probe)) {
            return;
        }
        moves++;
        if (heir == null) {
            probe.foldInto(architecture -> ended);
        } else {
            heir.inherit(probe);
        }
    }

    public synchronized List<PoolProbe> pools() {
        return new ArrayList<>(pools.values());
    }

    /** Null before the loop has met the pool, and after its probe has been retired. */
    public synchronized @Nullable PoolProbe of(Pool pool) {
        return pools.get(pool);
    }

    /** The total of the pools, each as {@code shown} gives it. */
    public Probe total(Function<PoolProbe, Probe> shown) {
        return new Probe() {
            @Override
            public Counts counts() {
                synchronized (JvmProbe.this) {
                    return ended.carried().plus(merged().counts());
                }
            }

            @Override
            public Gauges gauges() {
                return merged().gauges();
            }

            @Override
            public void addTo(Histogram total, Latency latency) {
                long before = moves();
                Histogram attempt = merge(latency);
                synchronized (JvmProbe.this) {
                    total.add(moves == before ? attempt : merge(latency));
                }
            }

            private Histogram merge(Latency latency) {
                Histogram total = merged().histogram(latency);
                synchronized (JvmProbe.this) {
                    ended.addTo(total, latency, Nanos.now());
                }
                return total;
            }

            private Probe merged() {
                return new MergedProbe(pools().stream().map(shown).toList(), Counts.NONE);
            }
        };
    }

    private synchronized long moves() {
        return moves;
    }
}
