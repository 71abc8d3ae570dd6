package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.require;
import static io.safca.blackbox.programs.Programs.sleep;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Short tasks that are made beforehand, each of which must run once. */
final class RunOnceTasks {
    private final Runnable[] tasks;
    private final AtomicIntegerArray runs;
    private final Semaphore done = new Semaphore(0);

    RunOnceTasks(int count) {
        tasks = new Runnable[count];
        runs = new AtomicIntegerArray(count);
        for (int i = 0; i < count; i++) {
            int task = i;
            tasks[i] = () -> {
                sleep(1);
                runs.incrementAndGet(task);
                done.release();
            };
        }
    }

    /** Waits without shutting the pool down, which would wake its workers and so hide a stranded task. */
    void runOn(Executor pool) throws InterruptedException {
        for (Runnable task : tasks) {
            pool.execute(task);
        }
        require(done.tryAcquire(tasks.length, 30, TimeUnit.SECONDS), "a task never ran");
        for (int i = 0; i < tasks.length; i++) {
            require(runs.get(i) == 1, "a task ran twice");
        }
    }
}
