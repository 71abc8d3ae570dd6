package io.safca.distribution;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** For each line of its input, runs a task on the pool {@code orders} and prints the name of the thread that ran it. */
public final class Application {
    private Application() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        AtomicInteger threads = new AtomicInteger();
        ExecutorService orders =
                Executors.newFixedThreadPool(2, task -> new Thread(task, "orders-" + threads.incrementAndGet()));
        while (System.in.read() != -1) {
            System.out.println(
                    orders.submit(() -> Thread.currentThread().getName()).get());
        }
        orders.shutdown();
    }
}
