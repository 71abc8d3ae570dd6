package io.safca.thread;

import java.util.concurrent.atomic.AtomicInteger;

/** Bounded steps of a shared counter. */
public final class BoundedCounters {
    private BoundedCounters() {}

    public static boolean incrementBelow(AtomicInteger counter, int limit) {
        for (int n = counter.get(); n < limit; n = counter.get()) {
            if (counter.compareAndSet(n, n + 1)) {
                return true;
            }
        }
        return false;
    }

    public static boolean decrementAbove(AtomicInteger counter, int limit) {
        for (int n = counter.get(); n > limit; n = counter.get()) {
            if (counter.compareAndSet(n, n - 1)) {
                return true;
            }
        }
        return false;
    }
}
