package io.safca.demo.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.safca.demo.database.DatabaseClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The service behind both protocols: a fixed pool with a bounded queue, whose tasks wait for a back end. */
final class Orders implements AutoCloseable {
    /** What became of a request. All but {@code DROPPED} are reported on the pool's thread. */
    enum OrderResult {
        SERVED,
        DROPPED,
        DATABASE_FAILED
    }

    private final ServerSettings settings;
    private final BackEnd backEnd;
    private final @Nullable DatabaseClient database;
    private final ThreadPoolExecutor pool;
    private final Ageing ageing = new Ageing(System::nanoTime);
    private volatile Deadlock deadlock = new Deadlock(0);

    Orders(ServerSettings settings, @Nullable InetSocketAddress databaseAddress) {
        this.settings = settings;
        backEnd = new BackEnd(settings.serviceTime(), settings.serviceDeviation());
        database = databaseAddress == null ? null : new DatabaseClient(databaseAddress);
        var created = new AtomicLong();
        pool = new ThreadPoolExecutor(
                settings.threads(),
                settings.threads(),
                0,
                SECONDS,
                new ArrayBlockingQueue<>(settings.queue()),
                task -> new Thread(task, "orders-" + created.incrementAndGet()));
    }

    /** An order: the server's own work, then one query if it has a database. */
    void order(Consumer<OrderResult> reply) {
        submit(database, reply);
    }

    /** The server's own work alone. */
    void local(Consumer<OrderResult> reply) {
        submit(null, reply);
    }

    /** Makes the next orders deadlock, as many of them as the pool has threads. */
    void injectDeadlock() {
        deadlock = new Deadlock(settings.threads());
    }

    /** Makes every later order deadlock, so that no number of threads helps. */
    void injectLastingDeadlock() {
        deadlock = new Deadlock(Integer.MAX_VALUE);
    }

    void injectAgeing() {
        ageing.begin();
    }

    private void submit(@Nullable DatabaseClient needed, Consumer<OrderResult> reply) {
        try {
            pool.execute(() -> process(needed, reply));
        } catch (RejectedExecutionException full) {
            reply.accept(OrderResult.DROPPED);
        }
    }

    private void process(@Nullable DatabaseClient needed, Consumer<OrderResult> reply) {
        try {
            deadlock.enter();
            ageing.await();
            backEnd.await();
            if (needed != null) {
                needed.query();
            }
            reply.accept(OrderResult.SERVED);
        } catch (IOException e) {
            reply.accept(OrderResult.DATABASE_FAILED);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() throws IOException {
        pool.shutdownNow();
        if (database != null) {
            database.close();
        }
    }
}
