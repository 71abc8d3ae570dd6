package io.safca.instrument.jetty;

import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.instrument.adapter.KindClassifier;
import io.safca.instrument.adapter.QueueTraits;
import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.adapter.WakeUpJob;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The adapter for Jetty's {@code QueuedThreadPool}. That keeps two counts in one long: its threads, above, and the idle
 * ones less the queued jobs, below.
 */
public final class JettyAdapter extends FamilyAdapter {
    private static final int STOPPED = Integer.MIN_VALUE;

    /** It holds Jetty's class, so it is looked up at each use. */
    private record Internals(Field counts, Field jobs, Field threads, Field maximum, Method startThread) {
        static final ClassValue<Internals> OF_CLASS = new ClassValue<>() {
            @Override
            protected Internals computeValue(Class<?> type) {
                Class<?> pool = Reflection.superclass(type, JettyWeave.POOL);
                return new Internals(
                        Reflection.field(pool, "_counts"),
                        Reflection.field(pool, "_jobs"),
                        Reflection.field(pool, "_threads"),
                        Reflection.field(pool, "_maxThreads"),
                        Reflection.method(pool, "startThread"));
            }
        };

        static Internals of(Object executor) {
            return OF_CLASS.get(executor.getClass());
        }
    }

    private final WeakReference<BlockingQueue<?>> queue;
    private final QueueTraits traits;

    private JettyAdapter(Object executor) {
        super(executor);
        BlockingQueue<?> jobs = (BlockingQueue<?>) Reflection.read(Internals.of(executor).jobs, executor);
        this.queue = new WeakReference<>(jobs);
        this.traits = QueueTraits.of(jobs);
    }

    public static FamilyAdapter of(Object executor) {
        return new JettyAdapter(executor);
    }

    private static AtomicLong counts(Object executor) {
        return (AtomicLong) Reflection.read(Internals.of(executor).counts, executor);
    }

    private static int maximum(Object executor) {
        return Reflection.readInt(Internals.of(executor).maximum, executor);
    }

    @Override
    public PoolShape shapeOf(Object executor) {
        return KindClassifier.reportedShape(
                maximum(executor), traits.capacity(), traits.unbounded() ? null : "its queue has been given a bound");
    }

    @Override
    public void registerWorkers(Object executor, WorkerLifecycle lifecycle) {
        for (Object worker : (Set<?>) Reflection.read(Internals.of(executor).threads, executor)) {
            Thread thread = (Thread) worker;
            if (!thread.isAlive()) {
                continue; // It registers as it starts.
            }
            boolean inJob = false;
            boolean housekeeping = false;
            boolean ownTask = false;
            for (StackTraceElement frame : thread.getStackTrace()) {
                String type = frame.getClassName();
                String method = frame.getMethodName();
                if (type.equals(JettyWeave.POOL) || type.equals(JettyWeave.RUNNER)) {
                    inJob |= method.equals("runJob") || method.equals("doRunJob");
                } else if (JobClass.isHousekeeping(type)) {
                    housekeeping = true;
                    ownTask |= method.equals("runTask");
                }
            }
            lifecycle.found(thread, thread, executor, inJob && (ownTask || !housekeeping), inJob && housekeeping);
        }
    }

    @Override
    public int quickQueueLength() {
        BlockingQueue<?> live = queue.get();
        return live == null ? 0 : traits.quickLength(live);
    }

    @Override
    public int queueLength() {
        BlockingQueue<?> live = queue.get();
        return live == null ? 0 : live.size();
    }

    @Override
    public boolean queueIsEmpty() {
        return queueLength() == 0;
    }

    @Override
    public boolean addWorker(@Nullable Runnable firstTask, boolean core) {
        Object live = executor();
        if (live == null || firstTask != null || !countThread(live, core)) {
            return false;
        }
        Reflection.invoke(Internals.of(live).startThread, live);
        return true;
    }

    @Override
    @SuppressWarnings("unchecked") // The set is of threads.
    public @Nullable Object readmit(Thread thread, Runnable loop, @Nullable Runnable firstTask) {
        Object live = executor();
        if (live == null || firstTask != null) {
            return null;
        }
        Set<Thread> threads = (Set<Thread>) Reflection.read(Internals.of(live).threads, live);
        threads.add(thread);
        if (countThread(live, false)) {
            return thread;
        }
        threads.remove(thread);
        return null;
    }

    /** A new thread counts as idle, as when Jetty starts one. Only a loan may pass the maximum. */
    private static boolean countThread(Object executor, boolean withinMaximum) {
        AtomicLong counts = counts(executor);
        for (; ; ) {
            long seen = counts.get();
            int threads = (int) (seen >> 32);
            if (threads == STOPPED || (withinMaximum && threads >= maximum(executor))) {
                return false;
            }
            if (counts.compareAndSet(seen, ((long) (threads + 1) << 32) | Integer.toUnsignedLong((int) seen + 1))) {
                return true;
            }
        }
    }

    @Override
    protected Object[] queuedTasks(Object executor) {
        return ((BlockingQueue<?>) Reflection.read(Internals.of(executor).jobs, executor)).toArray();
    }

    @Override
    public void wakeIdleWorkers() {
        WakeUpJob.submit(executor());
    }

    @Override
    public boolean isShutdown() {
        Object live = executor();
        return live == null || (int) (counts(live).get() >> 32) == STOPPED;
    }
}
