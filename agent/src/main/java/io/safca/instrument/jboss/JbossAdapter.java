package io.safca.instrument.jboss;

import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.instrument.adapter.KindClassifier;
import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.adapter.WakeUpJob;
import io.safca.model.Sample;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * The adapter for jboss-threads' {@code EnhancedQueueExecutor}, the pool of Undertow and Quarkus. The class is final, so its getters are safe to call.
 */
public final class JbossAdapter extends FamilyAdapter {
    private static final int ALLOCATED = 0;
    private static final Object[] NO_ARGUMENTS = {};

    /** It holds the executor's class, so it is looked up at each use. */
    private record Internals(NodeList queue, Field threads, Method allocate, Method start, Method deallocate) {
        static final ClassValue<Internals> OF_CLASS = new ClassValue<>() {
            @Override
            protected Internals computeValue(Class<?> pool) {
                Class<?> task = Reflection.classBeside(pool, JbossWeave.TASK);
                return new Internals(
                        new NodeList(pool),
                        Reflection.field(pool, "runningThreads"),
                        Reflection.method(pool, "tryAllocateThread", float.class),
                        Reflection.method(pool, "doStartThread", task == null ? Runnable.class : task),
                        Reflection.method(pool, "deallocateThread"));
            }
        };

        static Internals of(Object executor) {
            return OF_CLASS.get(executor.getClass());
        }
    }

    private JbossAdapter(Object executor) {
        super(executor);
    }

    public static FamilyAdapter of(Object executor) {
        return new JbossAdapter(executor);
    }

    private static Object get(Object executor, String property) {
        return Reflection.invoke(Reflection.method(executor.getClass(), "get" + property), executor);
    }

    private static Set<?> threads(Object executor) {
        return (Set<?>) Reflection.read(Internals.of(executor).threads, executor);
    }

    @Override
    public PoolShape shapeOf(Object executor) {
        int limit = (Integer) get(executor, "MaximumQueueSize");
        int capacity = limit < 0 ? Sample.Queue.UNBOUNDED : limit;
        boolean growsToCore = capacity == Sample.Queue.UNBOUNDED && (Float) get(executor, "GrowthResistance") == 1;
        int size = Math.max(1, (Integer) get(executor, growsToCore ? "CorePoolSize" : "MaximumPoolSize"));
        Class<?> handler = get(executor, "HandoffExecutor").getClass();
        return KindClassifier.reportedShape(
                size,
                capacity,
                handler.getName().equals("org.jboss.threads.RejectingExecutor")
                        ? null
                        : KindClassifier.ownRejection(handler));
    }

    @Override
    public void registerWorkers(Object executor, WorkerLifecycle lifecycle) {
        for (Object worker : threads(executor)) {
            Thread thread = (Thread) worker;
            boolean running = Arrays.stream(thread.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().equals(JbossWeave.TASK)
                            || frame.getMethodName().equals("doRunTask"));
            lifecycle.found(thread, thread, executor, running, false);
        }
    }

    @Override
    public int quickQueueLength() {
        return -1;
    }

    @Override
    public int queueLength() {
        Object live = executor();
        return live == null ? 0 : queuedTasks(live).length;
    }

    @Override
    protected Object[] queuedTasks(Object executor) {
        return Internals.of(executor).queue.tasks(executor);
    }

    @Override
    public boolean queueIsEmpty() {
        Object live = executor();
        return live == null || Internals.of(live).queue.hasNoTask(live);
    }

    @Override
    public boolean addWorker(@Nullable Runnable firstTask, boolean core) {
        Object live = executor();
        if (live == null || firstTask != null) {
            return false;
        }
        Internals internals = Internals.of(live);
        if ((Integer) Reflection.invoke(internals.allocate, live, 0f) != ALLOCATED) {
            return false;
        }
        boolean started = false;
        try {
            started = (Boolean) Reflection.invoke(internals.start, live, new @Nullable Object[] {null});
        } finally {
            if (!started) {
                Reflection.invoke(internals.deallocate, live);
            }
        }
        if (!started) {
            throw new IllegalStateException("the executor has swallowed its thread factory's failure");
        }
        return true;
    }

    /** The loop adds its thread to the executor's set. */
    @Override
    public @Nullable Object readmit(Thread thread, Runnable loop, @Nullable Runnable firstTask) {
        Object live = executor();
        return live != null
                        && firstTask == null
                        && (Integer) Reflection.invoke(Internals.of(live).allocate, live, 0f) == ALLOCATED
                ? thread
                : null;
    }

    /** Takes the current thread out of the executor, as its own code does when a worker ends. */
    public static void depart(Object executor) {
        threads(executor).remove(Thread.currentThread());
        Reflection.invoke(Internals.of(executor).deallocate, executor, NO_ARGUMENTS);
    }

    @Override
    public void wakeIdleWorkers() {
        if (!isShutdown()) {
            WakeUpJob.submit(executor());
        }
    }

    @Override
    public boolean isShutdown() {
        return !(executor() instanceof ExecutorService live) || live.isShutdown();
    }
}
