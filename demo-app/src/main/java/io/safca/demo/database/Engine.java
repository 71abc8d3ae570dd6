package io.safca.demo.database;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * How long a query takes. Past the knee, c concurrent queries take (c / knee)² times as long, so that more of them complete
 * fewer. A query's time is fixed when it starts.
 */
final class Engine {
    private final long serviceNanos;
    private final int knee;
    private final AtomicInteger running = new AtomicInteger();
    private volatile int slowdown = 1;

    Engine(Duration serviceTime, int knee) {
        if (knee < 1) {
            throw new IllegalArgumentException("the knee must be at least 1 query, not " + knee);
        }
        this.serviceNanos = serviceTime.toNanos();
        this.knee = knee;
    }

    void slowDown(int times) {
        slowdown = times;
    }

    long nanosWith(int concurrent) {
        double crowding = Math.max(1, (double) concurrent / knee);
        return Math.round(crowding * crowding * slowdown * serviceNanos);
    }

    void query() throws InterruptedException {
        try {
            NANOSECONDS.sleep(nanosWith(running.incrementAndGet()));
        } finally {
            running.decrementAndGet();
        }
    }
}
