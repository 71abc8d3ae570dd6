package io.safca.pool;

import java.util.concurrent.atomic.AtomicInteger;

/** Bounded steps of a shared counter. */
final class BoundedCounters {
    private BoundedCounters() {}

    static boolean incrementBelow(AtomicInteger counter, int limit) {
        for (int n = counter.get(); n < limit; n = counter.get()) {
            if (counter.compareAndSet(n, n + 1)) {
                return true;
            }
        }
        return false;
    }

    static boolean decrementAbove(AtomicInteger counter, int limit) {
        for (int n = counter.get(); n > limit; n = counter.get()) {
            if (counter.compareAndSet(n, n - 1)) {
                return true;
            }
        }
        return false;
    }
}
