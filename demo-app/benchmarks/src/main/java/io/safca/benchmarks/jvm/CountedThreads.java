package io.safca.benchmarks.jvm;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Names and counts a contender's threads, and refuses more than a limit at once, which spares the machine. */
public final class CountedThreads implements ThreadFactory {
    private final String pool;
    private final ThreadFactory source;
    private final int limit;
    private final AtomicInteger created = new AtomicInteger();
    private final AtomicInteger alive = new AtomicInteger();

    public CountedThreads(String pool, ThreadFactory source, int limit) {
        this.pool = pool;
        this.source = source;
        this.limit = limit;
    }

    @Override
    public @Nullable Thread newThread(Runnable body) {
        if (alive.get() >= limit) {
            return null;
        }
        Thread thread = source.newThread(() -> {
            alive.incrementAndGet();
            try {
                body.run();
            } finally {
                alive.decrementAndGet();
            }
        });
        thread.setName(pool + "-" + created.incrementAndGet());
        return thread;
    }

    public int created() {
        return created.get();
    }

    public int alive() {
        return alive.get();
    }
}
