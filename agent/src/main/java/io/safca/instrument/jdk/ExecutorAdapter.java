package io.safca.instrument.jdk;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.instrument.adapter.Origin;
import io.safca.instrument.adapter.QueueTraits;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import java.lang.ref.WeakReference;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The adapter for {@code java.util.concurrent.ThreadPoolExecutor} and its subclasses. */
public class ExecutorAdapter extends FamilyAdapter {
    /** A scheduled task is backlog once it is this late. */
    private static final long OVERDUE_MILLIS = 10;

    private final WeakReference<BlockingQueue<?>> queue;
    private final QueueTraits traits;
    private final Origin origin;

    public ExecutorAdapter(Object executor, Origin origin) {
        super(executor);
        BlockingQueue<?> queue = ExecutorInternals.queue(executor);
        this.queue = new WeakReference<>(queue);
        this.traits = QueueTraits.of(queue);
        this.origin = origin;
    }

    @Override
    public PoolShape shapeOf(Object executor) {
        return ExecutorShape.of(executor, traits, origin);
    }

    /** The caller holds the executor's main lock. */
    @Override
    public void registerWorkers(Object executor, WorkerLifecycle lifecycle) {
        for (Object worker : ExecutorInternals.workers(executor)) {
            Thread thread = ExecutorInternals.threadOf(executor, worker);
            if (thread != null) {
                lifecycle.found(worker, thread, executor, ExecutorInternals.isRunningTask(executor, worker), false);
            }
        }
    }

    /** Whether a task that is being rejected now will get a second try at the queue. */
    public boolean forcesRejectedTask(Object executor) {
        return false;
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
                    ? (int) live.stream().filter(ExecutorAdapter::overdue).count()
                    : 0;
        }
        int quick = traits.quickLength(live);
        return quick >= 0 ? quick : live.size();
    }

    @Override
    public long overdueBy() {
        BlockingQueue<?> live = queue.get();
        return live != null && traits.delayed() && live.peek() instanceof Delayed head
                ? Math.max(0, -head.getDelay(NANOSECONDS))
                : 0;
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
        Object live = executor();
        return live != null && ExecutorInternals.addWorker(live, firstTask, core);
    }

    /** The loop is the executor's own worker. */
    @Override
    public @Nullable Object readmit(Thread thread, Runnable loop, @Nullable Runnable firstTask) {
        Object live = executor();
        return live != null && ExecutorInternals.readmit(live, loop, firstTask) ? loop : null;
    }

    @Override
    protected Object[] queuedTasks(Object executor) {
        return traits.delayed()
                ? new Object[0]
                : ExecutorInternals.queue(executor).toArray();
    }

    @Override
    public void wakeIdleWorkers() {
        Object live = executor();
        if (live != null) {
            ExecutorInternals.interruptIdleWorkers(live);
        }
    }

    @Override
    public boolean isGeneralPurpose() {
        return executor() instanceof ThreadPoolExecutor;
    }

    @Override
    public boolean isShutdown() {
        Object live = executor();
        return live == null || ExecutorInternals.isShutdown(live);
    }

    @Override
    public boolean keepsOrder() {
        return traits.fifo() && quickQueueLength() >= 0;
    }
}
