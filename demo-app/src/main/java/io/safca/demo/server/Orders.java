package io.safca.demo.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/** The service behind both protocols: a fixed pool with a bounded queue, whose tasks wait for a back end. */
final class Orders implements AutoCloseable {
    private final ServerSettings settings;
    private final BackEnd backEnd;
    private final ThreadPoolExecutor pool;
    private volatile Deadlock deadlock = new Deadlock(0);

    Orders(ServerSettings settings) {
        this.settings = settings;
        backEnd = new BackEnd(settings.serviceTime(), settings.serviceDeviation());
        var created = new AtomicLong();
        pool = new ThreadPoolExecutor(
                settings.threads(),
                settings.threads(),
                0,
                SECONDS,
                new ArrayBlockingQueue<>(settings.queue()),
                task -> new Thread(task, "orders-" + created.incrementAndGet()));
    }

    /** Runs {@code served} on a pool thread when the order is done, or {@code dropped} at once if there is no room. */
    void submit(Runnable served, Runnable dropped) {
        try {
            pool.execute(() -> process(served));
        } catch (RejectedExecutionException full) {
            dropped.run();
        }
    }

    /** Makes the next orders deadlock, as many of them as the pool has threads. */
    void injectDeadlock() {
        deadlock = new Deadlock(settings.threads());
    }

    private void process(Runnable served) {
        try {
            deadlock.enter();
            backEnd.await();
            served.run();
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
