package io.safca.console.application;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Has an idle pool, and one whose workers all wait for a lock that {@code main} holds, with a health check queued behind
 * them. For each line of input it offers the hung pool four more such tasks, and prints what became of them.
 */
@SuppressWarnings("LockNotBeforeTry") // Never unlocking is the point.
public final class HungApplication {
    private static final int WORKERS = 3;
    private static final ReentrantLock LEDGER = new ReentrantLock();

    private HungApplication() {}

    public static void main(String[] args) throws IOException {
        pool("reports").prestartAllCoreThreads();
        ThreadPoolExecutor orders = pool("orders");
        LEDGER.lock();
        for (int i = 0; i < WORKERS; i++) {
            orders.execute(HungApplication::post);
        }
        while (LEDGER.getQueueLength() < WORKERS) {
            Thread.onSpinWait();
        }
        orders.execute(() -> System.out.println("health check answered"));
        System.out.println("ready");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (in.readLine() != null) {
            int rejected = 0;
            for (int i = 0; i < 4; i++) {
                try {
                    orders.execute(HungApplication::post);
                } catch (RejectedExecutionException e) {
                    rejected++;
                }
            }
            System.out.println(orders.getPoolSize() + " threads, "
                    + orders.getQueue().size() + " queued, " + rejected + " rejected");
        }
        System.exit(0);
    }

    private static void post() {
        LEDGER.lock();
        LEDGER.unlock();
    }

    private static ThreadPoolExecutor pool(String name) {
        AtomicInteger threads = new AtomicInteger();
        return new ThreadPoolExecutor(
                WORKERS,
                WORKERS,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(2),
                task -> new Thread(task, name + "-" + threads.incrementAndGet()));
    }
}
