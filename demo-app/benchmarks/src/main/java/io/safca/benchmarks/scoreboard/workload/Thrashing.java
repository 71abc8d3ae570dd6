package io.safca.benchmarks.scoreboard.workload;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A downstream with a bottleneck from one moment until another. A call that enters as one of {@code c} takes
 * {@code (c / knee)^2} times as long, so past the knee more callers get less done. When the bottleneck goes, the calls
 * that it slowed end within a run time.
 */
final class Thrashing implements TaskBody {
    private final AtomicInteger calls = new AtomicInteger();
    private final RunClock clock;
    private final int knee;
    private final long from;
    private final long until;

    Thrashing(RunClock clock, int knee, long from, long until) {
        this.clock = clock;
        this.knee = knee;
        this.from = from;
        this.until = until;
    }

    @Override
    public void perform(long runTime) {
        clock.sleepUntil(end(clock.now(), runTime, calls.incrementAndGet()));
        calls.decrementAndGet();
    }

    long end(long start, long runTime, int concurrency) {
        if (start < from || start >= until || concurrency <= knee) {
            return start + runTime;
        }
        double crowding = (double) concurrency / knee;
        long delay = Math.round(runTime * (crowding * crowding - 1));
        return Math.min(start + delay, until) + runTime;
    }
}
