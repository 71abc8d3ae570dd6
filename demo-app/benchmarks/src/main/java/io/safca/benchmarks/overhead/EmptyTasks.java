package io.safca.benchmarks.overhead;

import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The time from offering a batch of empty tasks to a pool until it has run them, for each task. Batches keep the
 * wake-up of an idle pool, which costs far more than a task and varies more, out of the figure.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class EmptyTasks {
    private static final int BATCH = 10_000;

    @Param({"false", "true"})
    public boolean micrometer;

    @Param({"ARRAY", "LINKED"})
    public QueueKind queue;

    @Param({"STREAMED", "STAGED"})
    public Flow flow;

    private final Semaphore gate = new Semaphore(0);
    private final Runnable first = gate::acquireUninterruptibly;
    private final Semaphore drained = new Semaphore(0);
    private final Runnable last = drained::release;
    private ExecutorService executor;

    @Setup
    public void createPool() {
        ExecutorService pool =
                new ThreadPoolExecutor(flow == Flow.STAGED ? 1 : 2, 2, 0, TimeUnit.SECONDS, queue.create(BATCH));
        executor = micrometer ? ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), pool, "empty") : pool;
    }

    @TearDown
    public void shutDownPool() {
        executor.shutdown();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void batch() throws InterruptedException {
        if (flow == Flow.STREAMED) {
            gate.release();
        }
        executor.execute(first);
        for (int i = 2; i < BATCH; i++) {
            executor.execute(() -> {});
        }
        executor.execute(last);
        if (flow == Flow.STAGED) {
            gate.release();
        }
        drained.acquire();
    }
}
