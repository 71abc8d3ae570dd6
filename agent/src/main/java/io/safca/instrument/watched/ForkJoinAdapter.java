package io.safca.instrument.watched;

import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.model.Sample;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import io.safca.thread.ThreadFacts;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** Watches a {@link ForkJoinPool}. Its tasks are those that a worker takes when it has none; what they join is part of them. */
public final class ForkJoinAdapter extends WatchedAdapter {
    private ForkJoinAdapter(Object executor) {
        super(executor);
    }

    public static FamilyAdapter of(Object executor) {
        return new ForkJoinAdapter(executor);
    }

    /** Null for any other thread, and for the carriers of virtual threads, which are the JVM's business. */
    public static @Nullable Object poolOf(Thread thread) {
        return thread instanceof ForkJoinWorkerThread worker
                        && !thread.getClass().getName().equals("jdk.internal.misc.CarrierThread")
                ? worker.getPool()
                : null;
    }

    @Override
    public PoolShape shapeOf(Object executor) {
        return watchedShape(
                ((ForkJoinPool) executor).getParallelism(),
                Sample.Queue.UNBOUNDED,
                "it is a ForkJoinPool, whose workers each have a queue");
    }

    @Override
    public void registerWorkers(Object executor, WorkerLifecycle lifecycle) {
        for (Thread thread : ThreadFacts.all()) {
            if (poolOf(thread) == executor && thread != Thread.currentThread()) {
                boolean running = Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("topLevelExec"));
                lifecycle.found(thread, thread, executor, running, false);
            }
        }
    }

    @Override
    public int queueLength() {
        return executor() instanceof ForkJoinPool live
                ? (int) Math.min(Integer.MAX_VALUE, live.getQueuedSubmissionCount() + live.getQueuedTaskCount())
                : 0;
    }

    @Override
    public boolean isGone() {
        return !(executor() instanceof ForkJoinPool live)
                || (live.getClass() == ForkJoinPool.class ? live.isTerminated() : Inherited.isTerminated(live));
    }

    /** The loop asks, and must not run a subclass's override. */
    private static final class Inherited {
        private static final MethodHandle IS_TERMINATED = find();

        private static MethodHandle find() {
            try {
                return MethodHandles.privateLookupIn(ForkJoinPool.class, MethodHandles.lookup())
                        .findSpecial(
                                ForkJoinPool.class,
                                "isTerminated",
                                MethodType.methodType(boolean.class),
                                ForkJoinPool.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("ForkJoinPool.isTerminated", e);
            }
        }

        static boolean isTerminated(ForkJoinPool pool) {
            try {
                return (boolean) IS_TERMINATED.invokeExact(pool);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
