package io.safca.benchmarks.scoreboard.workload;

import java.util.concurrent.Semaphore;

/** A connection pool that serves its waiters in order. */
public final class Connections implements TaskBody {
    private final RunClock clock;
    private final Semaphore free;

    public Connections(RunClock clock, int count) {
        this.clock = clock;
        this.free = new Semaphore(count, true);
    }

    @Override
    public void perform(long runTime) {
        free.acquireUninterruptibly();
        try {
            clock.sleep(runTime);
        } finally {
            free.release();
        }
    }
}
