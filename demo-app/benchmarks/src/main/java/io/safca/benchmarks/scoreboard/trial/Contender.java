package io.safca.benchmarks.scoreboard.trial;

import com.netflix.concurrency.limits.executors.BlockingAdaptiveExecutor;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A way to run a row's tasks. */
public enum Contender {
    /** A fixed pool with a queue of twice its size; on {@code backlog} and {@code overload}, with an unbounded one. */
    FIXED,
    CACHED,
    THREAD_PER_TASK,
    VIRTUAL,
    /** The default limiter of Netflix concurrency-limits (Vegas) over a cached pool. It rejects beyond its limit. */
    NETFLIX,
    /** The fixed pool, in a JVM with the agent. */
    AGENT;

    public boolean runsOn(Platform platform) {
        return this != VIRTUAL || platform.feature() >= 21;
    }

    /** The source of this contender's threads. The benchmarks compile for Java 17, which has no virtual ones. */
    ThreadFactory threads() throws ReflectiveOperationException {
        if (this != VIRTUAL) {
            return Thread::new;
        }
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    Executor executor(ScoreboardRow row, int size, ThreadFactory threads) {
        return switch (this) {
            case FIXED, AGENT ->
                row == ScoreboardRow.BACKLOG || row == ScoreboardRow.OVERLOAD
                        ? Executors.newFixedThreadPool(size, threads)
                        : new ThreadPoolExecutor(
                                size, size, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(2 * size), threads);
            case CACHED -> Executors.newCachedThreadPool(threads);
            case THREAD_PER_TASK, VIRTUAL -> task -> start(threads.newThread(task));
            // Despite its name, this executor blocks only when it is given a blocking limiter.
            case NETFLIX ->
                BlockingAdaptiveExecutor.newBuilder()
                        .limiter(SimpleLimiter.newBuilder().build())
                        .executor(Executors.newCachedThreadPool(threads))
                        .build();
        };
    }

    private static void start(@Nullable Thread thread) {
        if (thread == null) {
            throw new RejectedExecutionException("too many threads");
        }
        thread.start();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
