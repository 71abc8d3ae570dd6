package io.safca.benchmarks.scoreboard.workload;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Tasks that wait, except that the first few to start after a given moment never return. */
public final class Hang implements TaskBody {
    private final RunClock clock;
    private final long from;
    private final AtomicInteger victimsLeft;
    private final Semaphore never = new Semaphore(0);
    private volatile long totalAt = Long.MAX_VALUE;

    Hang(RunClock clock, int victims, long from) {
        this.clock = clock;
        this.from = from;
        this.victimsLeft = new AtomicInteger(victims);
    }

    @Override
    public void perform(long runTime) {
        int left = clock.now() < from ? -1 : victimsLeft.decrementAndGet();
        if (left == 0) {
            totalAt = clock.now();
        }
        if (left >= 0) {
            never.acquireUninterruptibly();
        }
        clock.sleep(runTime);
    }

    /** When the last victim stopped, or {@code Long.MAX_VALUE} before then. */
    public long totalAt() {
        return totalAt;
    }
}
