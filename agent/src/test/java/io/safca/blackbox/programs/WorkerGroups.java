package io.safca.blackbox.programs;

import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Prints the thread groups of six tasks that run at once in a pool of two, whose factory names no group. */
public final class WorkerGroups {
    private WorkerGroups() {}

    public static void main(String[] args) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(2, task -> new Thread(task, "orders-1"));
        Set<String> groups = new ConcurrentSkipListSet<>();
        CountDownLatch running = new CountDownLatch(6);
        Semaphore end = new Semaphore(0);
        for (int i = 0; i < 6; i++) {
            pool.execute(() -> {
                groups.add(Thread.currentThread().getThreadGroup().getName());
                running.countDown();
                end.acquireUninterruptibly();
            });
        }
        System.err.println("submitted");
        running.await();
        end.release(6);
        pool.shutdown();
        System.out.print(groups);
    }
}
