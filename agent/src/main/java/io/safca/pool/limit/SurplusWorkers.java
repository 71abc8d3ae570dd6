package io.safca.pool.limit;

import io.safca.protocol.Nanos;
import io.safca.thread.BoundedCounters;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Returns loans by the pool's surplus: if n workers were spare all through the last second, n borrowed ones retire. A
 * timeout for each worker would never fire under a calm load, because the waiters on a queue take turns.
 */
public final class SurplusWorkers {
    private final AtomicInteger toRetire = new AtomicInteger();

    /** The fewest spare workers seen in this second. A lost update retires a thread that is then borrowed again. */
    private volatile int fewestSpare;

    /** The loop's. */
    private long since;

    public void saw(int spare) {
        if (spare < fewestSpare) {
            fewestSpare = spare;
        }
        if (spare < 0 && toRetire.get() > 0) {
            toRetire.set(0);
        }
    }

    public boolean exists() {
        return toRetire.get() > 0;
    }

    /** Whether the borrowed worker that asks is one too many. */
    public boolean retire() {
        return BoundedCounters.decrementAbove(toRetire, 0);
    }

    public void review(long now, int spareNow) {
        if (now - since >= Nanos.SECOND) {
            toRetire.set(Math.max(0, Math.min(fewestSpare, spareNow)));
            fewestSpare = Integer.MAX_VALUE;
            since = now;
        }
    }
}
