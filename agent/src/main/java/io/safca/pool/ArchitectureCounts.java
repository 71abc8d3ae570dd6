package io.safca.pool;

import io.safca.model.Counts;
import io.safca.protocol.settings.Architecture;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/**
 * Splits a pool's counts by the architecture that it had at the time. The totals are divided as the architecture changes,
 * so a task pays nothing for it, and the parts always add up to the whole.
 */
final class ArchitectureCounts {
    private final Pool pool;

    /** Guarded by this; the volatile ones are read without it. */
    private volatile Architecture present = Architecture.HSHA;

    private volatile Set<Architecture> architectures = Set.of(Architecture.HSHA);
    private Map<Architecture, Counts> past = Map.of();
    private Counts before = Counts.NONE;

    ArchitectureCounts(Pool pool) {
        this.pool = pool;
    }

    /** The architecture may have changed. The callers are in the middle of moving workers, so it does not fail. */
    void notice() {
        try {
            if (pool.architecture() != present) {
                var unused = totals();
            }
        } catch (Throwable e) {
            // The next reader draws the line, a little late.
        }
    }

    Set<Architecture> architectures() {
        notice();
        return architectures;
    }

    synchronized Map<Architecture, Counts> totals() {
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
