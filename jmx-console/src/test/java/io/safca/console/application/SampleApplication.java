package io.safca.console.application;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs ten tasks on each of an ordinary and a serial pool, and then idles until its input ends. */
public final class SampleApplication {
    private SampleApplication() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        ExecutorService orders = used("orders", 2);
        ExecutorService journal = used("journal", 1);
        System.out.println("ready");
        System.in.readAllBytes();
        orders.shutdown();
        journal.shutdown();
    }

    private static ExecutorService used(String name, int size) throws InterruptedException, ExecutionException {
        AtomicInteger threads = new AtomicInteger();
        ExecutorService pool =
                Executors.newFixedThreadPool(size, task -> new Thread(task, name + "-" + threads.incrementAndGet()));
        for (int i = 0; i < 10; i++) {
            pool.submit(() -> {}).get();
        }
        return pool;
    }
}
