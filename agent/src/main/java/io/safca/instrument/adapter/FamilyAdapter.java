package io.safca.instrument.adapter;

import io.safca.pool.Adapter;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import io.safca.thread.Privileged;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** What every family's adapter shares: the weak hold on its executor, and the context of the threads that it starts. */
public abstract class FamilyAdapter implements Adapter {
    private static final Field FUTURE_STATE = Reflection.field(FutureTask.class, "state");
    private static final Field FUTURE_EXCEPTIONAL = Reflection.field(FutureTask.class, "EXCEPTIONAL");

    private final WeakReference<Object> executor;
    private volatile @Nullable ThreadContext context;

    protected FamilyAdapter(Object executor) {
        this.executor = new WeakReference<>(executor);
    }

    public abstract PoolShape shapeOf(Object executor);

    /** Registers the workers that were there before the agent. */
    public abstract void registerWorkers(Object executor, WorkerLifecycle lifecycle);

    /** The tasks in its queue, for a background task. */
    protected Object[] queuedTasks(Object executor) {
        return new Object[0];
    }

    @Override
    public final Set<Object> awaitedInQueue(Set<Object> blockers) {
        Object live = executor();
        return live == null ? Set.of() : new AwaitedFutures(blockers).completedBy(queuedTasks(live));
    }

    /** Null once it has been collected. */
    protected final @Nullable Object executor() {
        return executor.get();
    }

    @Override
    public final @Nullable PoolShape shape() {
        Object live = executor();
        return live == null ? null : shapeOf(live);
    }

    /** A server's live thread may be inside a request, and have that web application's class loader. */
    @Override
    public final void learnContext(Thread resident) {
        ThreadContext known = context;
        Object live = executor();
        if ((known == null || known.isStale())
                && live != null
                && (!resident.isAlive() || isGeneralPurpose() || live instanceof ForkJoinPool)) {
            context = Privileged.get(() -> ThreadContext.of(resident));
        }
    }

    @Override
    public final void giveContext(Thread thread) {
        if (thread.getState() == Thread.State.NEW) {
            ThreadContext.clearInheritedLocals(thread);
            ThreadContext known = context;
            if (known != null) {
                Privileged.run(() -> known.giveTo(thread));
            }
        }
    }

    @Override
    public final boolean hasFailed(Runnable task) {
        return task instanceof FutureTask<?>
                && Reflection.readInt(FUTURE_STATE, task) == Reflection.readInt(FUTURE_EXCEPTIONAL, task);
    }

    @Override
    public boolean isGone() {
        return executor.refersTo(null);
    }
}
