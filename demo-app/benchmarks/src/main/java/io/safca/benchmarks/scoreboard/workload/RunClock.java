package io.safca.benchmarks.scoreboard.workload;

import java.util.concurrent.locks.LockSupport;

/** Nanoseconds since the start of a run. */
public final class RunClock {
    private volatile long origin = System.nanoTime();

    /** Sets the clock to zero, once the preparations are over. */
    public void restart() {
        origin = System.nanoTime();
    }

    public long now() {
        return System.nanoTime() - origin;
    }

    /** Parks, because {@code Thread.sleep} rounds to milliseconds before JDK 21. */
    public void sleepUntil(long time) {
        for (long left = time - now(); left > 0; left = time - now()) {
            LockSupport.parkNanos(left);
        }
    }

    public void sleep(long nanos) {
        sleepUntil(now() + nanos);
    }
}
