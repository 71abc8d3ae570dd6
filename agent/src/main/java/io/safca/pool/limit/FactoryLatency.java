package io.safca.pool.limit;

import io.safca.protocol.Nanos;
import java.util.concurrent.atomic.AtomicInteger;

/** Tells whether a pool's thread factory, which is the application's code, is slow or blocked. */
public final class FactoryLatency {
    private static final long LONGEST_START = Nanos.SECOND;

    /** A factory that has taken this long twice in a row is slow, until it is quick again or has not been tried for a while. */
    private static final long SLOW = 10 * Nanos.MILLI;

    private static final long SLOW_MEMORY = 60 * Nanos.SECOND;

    /** The workers that are being started, and when the first of them began or the last was done. */
    private final AtomicInteger starting = new AtomicInteger();

    private volatile long movedAt;

    /** 0 unless the latest call was slow. */
    private volatile long slowReturnAt;

    private volatile long slowUntil;

    public void startBegins() {
        if (starting.get() == 0) {
            movedAt = Nanos.now();
        }
        starting.incrementAndGet();
    }

    public void startEnds() {
        movedAt = Nanos.now();
        starting.decrementAndGet();
    }

    /** The factory has given a thread. */
    public void returned(long calledAt) {
        long now = Nanos.now();
        boolean slow = now - calledAt > SLOW;
        if (slow && calledAt < slowReturnAt) {
            return; // One pause of the JVM may have held up both calls.
        }
        slowUntil = slow && slowReturnAt != 0 ? now + SLOW_MEMORY : 0;
        slowReturnAt = slow ? now : 0;
    }

    /** A worker that is being started counts as ready, so a task would wait for it while residents stand down. */
    public boolean isBlocked() {
        return starting.get() > 0 && Nanos.now() - movedAt > LONGEST_START;
    }

    public boolean isSlow() {
        return (slowUntil != 0 && Nanos.now() < slowUntil) || isBlocked();
    }
}
