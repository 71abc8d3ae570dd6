package io.safca.instrument.watched;

import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.instrument.adapter.KindClassifier;
import io.safca.model.Sample;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import io.safca.thread.ThreadFacts;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** The adapter for a {@link ForkJoinPool}. Its tasks are those that a worker takes when it has none; what they join is part of them. */
public final class ForkJoinAdapter extends WatchedAdapter {
    /** The JDKs on which {@link ForkJoinInternals} has been checked. */
    private static final Set<Integer> KNOWN_JDKS = Set.of(17, 21, 25);

    /** Forgets the borrowed worker that is being started. The pool's background staffing starts one at a time. */
    private @Nullable Runnable ifStartFails;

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
        int size = ((ForkJoinPool) executor).getParallelism();
        int jdk = Runtime.version().feature();
        return KNOWN_JDKS.contains(jdk)
                ? KindClassifier.classify(
                        size,
                        size,
                        Sample.Queue.UNBOUNDED,
                        PoolShape.Reach.STARTS_ONLY,
                        "its parallelism is one",
                        "it is a ForkJoinPool")
                : watchedShape(size, Sample.Queue.UNBOUNDED, "the agent does not know the ForkJoinPool of JDK " + jdk);
    }

    @Override
    public @Nullable String obstacle() {
        return executor() instanceof ForkJoinPool live && ForkJoinInternals.isAtMaximum(live)
                ? "the ForkJoinPool has as many threads as its own maximum allows"
                : null;
    }

    @Override
    public boolean addWorker(@Nullable Runnable firstTask, boolean core) {
        boolean started = false;
        try {
            started = executor() instanceof ForkJoinPool live && queueLength() > 0 && ForkJoinInternals.addWorker(live);
            return started;
        } finally {
            Runnable forget = ifStartFails;
            ifStartFails = null;
            if (!started && forget != null) {
                forget.run();
            }
        }
    }

    /** The thread factory is making a thread. A resident is registered later, as it starts. */
    public void made(Thread thread, WorkerLifecycle lifecycle) {
        if (lifecycle.isAskingForWorker()) {
            ifStartFails = () -> lifecycle.gone(thread);
            lifecycle.made(thread, thread, null);
        }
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
