package io.safca.benchmarks.fairness;

import io.safca.benchmarks.jvm.CountedThreads;
import io.safca.benchmarks.scoreboard.workload.RunClock;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** A fixed pool, and a thread that keeps more tasks in it than the agent's default ceiling could run at once. */
final class SaturatedPool {
    private final ExecutorService pool;
    private final Semaphore room;
    private final RunClock clock;
    private final Runnable task;
    private final AtomicLong completed = new AtomicLong();
    private final AtomicLong busyNanos = new AtomicLong();

    SaturatedPool(String name, int size, RunClock clock, Runnable task) {
        this.pool = Executors.newFixedThreadPool(size, new CountedThreads(name, Thread::new, Integer.MAX_VALUE));
        this.room = new Semaphore(10 * size);
        this.clock = clock;
        this.task = task;
    }

    void start() {
        new Thread(this::feed, "feeder").start();
    }

    void resetCounts() {
        completed.set(0);
        busyNanos.set(0);
    }

    CompetingPools.PoolShare share(long nanosSinceReset) {
        return new CompetingPools.PoolShare(completed.get(), (double) busyNanos.get() / nanosSinceReset);
    }

    private void feed() {
        while (true) {
            room.acquireUninterruptibly();
            pool.execute(this::runOne);
        }
    }

    private void runOne() {
        long start = clock.now();
        task.run();
        busyNanos.addAndGet(clock.now() - start);
        completed.incrementAndGet();
        room.release();
    }
}
