package io.safca.benchmarks.footprint;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** Gives a pool a history. */
final class TaskBatch {
    private TaskBatch() {}

    /** Runs empty tasks as one batch, for which the queue must have room. */
    static void run(Executor pool, int tasks) {
        Semaphore done = new Semaphore(0);
        for (int i = 0; i < tasks; i++) {
            pool.execute(done::release);
        }
        done.acquireUninterruptibly(tasks);
    }
}
