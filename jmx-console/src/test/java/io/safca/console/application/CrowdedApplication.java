package io.safca.console.application;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Has twelve clients for a pool of four threads. With more than four running, a task takes twenty times as long, as on a
 * thrashing database.
 */
public final class CrowdedApplication {
    private static final AtomicInteger RUNNING = new AtomicInteger();

    private CrowdedApplication() {}

    public static void main(String[] args) throws IOException {
        AtomicInteger threads = new AtomicInteger();
        ExecutorService orders =
                Executors.newFixedThreadPool(4, task -> new Thread(task, "orders-" + threads.incrementAndGet()));
        for (int i = 0; i < 12; i++) {
            order(orders);
        }
        System.out.println("ready");
        System.in.readAllBytes();
        System.exit(0);
    }

    private static void order(ExecutorService orders) {
        orders.execute(() -> {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RUNNING.incrementAndGet() > 4 ? 2000 : 100));
            RUNNING.decrementAndGet();
            order(orders);
        });
    }
}
