package io.safca.instrument;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.safca.pool.Adapter;
import io.safca.pool.Shape;
import java.lang.ref.WeakReference;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The adapter for {@code java.util.concurrent.ThreadPoolExecutor} and its subclasses. */
final class JdkAdapter implements Adapter {
    /** A scheduled task is backlog once it is this late. */
    private static final long OVERDUE_MILLIS = 10;

    private final WeakReference<Object> executor;
    private final WeakReference<BlockingQueue<?>> queue;
    private final QueueTraits traits;
    private final Origin origin;
    private volatile @Nullable ThreadContext context;

    JdkAdapter(Object executor, Origin origin) {
        BlockingQueue<?> queue = JdkInternals.queue(executor);
        this.executor = new WeakReference<>(executor);
        this.queue = new WeakReference<>(queue);
        this.traits = QueueTraits.of(queue);
        this.origin = origin;
    }

    Shape shapeOf(Object executor) {
        return Classifier.shapeOf(executor, traits, origin);
    }

    @Override
    public @Nullable Shape shape() {
        Object live = executor.get();
        return live == null ? null : shapeOf(live);
    }

    @Override
    public int quickQueueLength() {
        BlockingQueue<?> live = queue.get();
        return live == null ? 0 : traits.quickLength(live);
    }

    @Override
    public int queueLength() {
        BlockingQueue<?> live = queue.get();
        if (live == null) {
            return 0;
        }
        if (traits.delayed()) {
            return overdue(live.peek())
                    ? (int) live.stream().filter(JdkAdapter::overdue).count()
                    : 0;
        }
        int quick = traits.quickLength(live);
        return quick >= 0 ? quick : live.size();
    }

    private static boolean overdue(@Nullable Object task) {
        return task instanceof Delayed delayed && delayed.getDelay(MILLISECONDS) < -OVERDUE_MILLIS;
    }

    @Override
    public boolean queueIsEmpty() {
        BlockingQueue<?> live = queue.get();
        return live == null || live.isEmpty();
    }

    @Override
    public boolean addWorker(@Nullable Runnable firstTask, boolean core) {
        Object live = executor.get();
        return live != null && JdkInternals.addWorker(live, firstTask, core);
    }

    @Override
    public void wakeIdleWorkers() {
        Object live = executor.get();
        if (live != null) {
            JdkInternals.interruptIdleWorkers(live);
        }
    }

    @Override
    public void learnContext(Thread resident) {
        ThreadContext known = context;
        if (known == null || known.isStale()) {
            context = ThreadContext.of(resident);
        }
    }

    @Override
    public void giveContext(Thread thread) {
        ThreadContext known = context;
        if (known != null && thread.getState() == Thread.State.NEW) {
            known.giveTo(thread);
        }
    }

    @Override
    public boolean hasFailed(Runnable task) {
        return task instanceof FutureTask<?> future && JdkInternals.hasFailed(future);
    }

    @Override
    public boolean isShutdown() {
        Object live = executor.get();
        return live == null || JdkInternals.isShutdown(live);
    }

    @Override
    public boolean isCollected() {
        return executor.refersTo(null);
    }
}
