package io.safca.jdbc;

import static io.safca.pool.WovenJvm.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.pool.SwitchBarrier;
import io.safca.pool.WovenJvm;
import io.safca.protocol.settings.Architecture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** An application's fixed pool that borrows a thread for every task beyond its size. */
final class LendingPool {
    private static final int CEILING = 64;

    interface Task {
        void run() throws Exception;
    }

    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final List<Future<?>> tasks = new ArrayList<>();
    private final ThreadPoolExecutor executor;

    LendingPool(int size, int standingLoan) {
        var pools = WovenJvm.POOLS; // Weaves the executor before one is constructed.
        executor = new ThreadPoolExecutor(size, size, 1, HOURS, new LinkedBlockingQueue<>(), worker -> {
            Thread thread = new Thread(worker, "queries-1");
            threads.add(thread);
            return thread;
        });
        executor.prestartAllCoreThreads();
        Pool pool = pools.of(executor);
        pool.follow(Plan.of(Architecture.ELASTIC), CEILING, standingLoan);
        SwitchBarrier.await(List.of(pool));
    }

    synchronized Future<?> submit(Task task) {
        Future<?> future = executor.submit(() -> {
            task.run();
            return null;
        });
        tasks.add(future);
        return future;
    }

    void submit(int times, Task task) {
        for (int i = 0; i < times; i++) {
            var unused = submit(task);
        }
    }

    /** The threads that wait at the gate. */
    List<Thread> waiting() {
        return threads.stream().filter(LendingPool::waitsAtGate).toList();
    }

    static boolean waitsAtGate(Thread thread) {
        return thread != null
                && thread.getState() != Thread.State.RUNNABLE
                && Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(ConnectionGate.class.getName())
                                && frame.getMethodName().equals("await"));
    }

    void assertAllSucceed() {
        await().until(() -> submitted().stream().allMatch(Future::isDone));
        assertThat(submitted()).allSatisfy(Future::get);
    }

    private synchronized List<Future<?>> submitted() {
        return List.copyOf(tasks);
    }

    void close() {
        executor.shutdownNow();
        await().until(executor::isTerminated);
    }
}
