package io.safca.pool;

import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * The architectures that a pool has had, and its counts under each. The totals are divided as the architecture changes, so a task
 * pays nothing for it, and the parts always add up to the whole.
 */
public final class ArchitectureHistory {
    private static final Set<Architecture> ONLY_HSHA = Set.of(Architecture.HSHA);

    private static final AtomicLongFieldUpdater<ArchitectureHistory> FLIPS =
            AtomicLongFieldUpdater.newUpdater(ArchitectureHistory.class, "flips");

    private final Pool pool;
    private volatile long flips;
    private volatile int backlogAtFlip;

    /** Guarded by this; the volatile ones are read without it. */
    private volatile Architecture present = Architecture.HSHA;

    private volatile Set<Architecture> architectures = ONLY_HSHA;
    private Map<Architecture, Counts> past = Map.of();
    private Counts before = Counts.NONE;

    ArchitectureHistory(Pool pool) {
        this.pool = pool;
    }

    /** The architecture may have changed. The callers are in the middle of moving workers, so it does not fail. */
    void notice() {
        try {
            if (pool.architecture() != present) {
                var unused = counts();
            }
        } catch (Throwable e) {
            // The next reader draws the line, a little late.
        }
    }

    /** The router has left HSHA by itself. */
    public void flipped() {
        FLIPS.incrementAndGet(this);
        backlogAtFlip = pool.meter().quickBacklog();
        pool.signal();
        notice();
    }

    public long flips() {
        return flips;
    }

    public int backlogAtFlip() {
        return backlogAtFlip;
    }

    public Set<Architecture> architectures() {
        notice();
        return architectures;
    }

    public synchronized Map<Architecture, Counts> counts() {
        Counts now = pool.counts();
        Map<Architecture, Counts> totals = new EnumMap<>(Architecture.class);
        totals.putAll(past);
        totals.merge(present, now.minus(before), Counts::plus);
        Architecture next = pool.architecture();
        if (next != present) {
            totals.putIfAbsent(next, Counts.NONE);
            architectures = Set.copyOf(totals.keySet());
            past = Map.copyOf(totals);
            before = now;
            present = next;
        }
        return totals;
    }
}
