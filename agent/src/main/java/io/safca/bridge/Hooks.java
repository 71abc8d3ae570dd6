package io.safca.bridge;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The calls that are woven into an executor. Each static method has the stack shape that its call site needs, and
 * forwards to the one instance, which lives in the agent's class loader. {@code pool} is the application's executor.
 *
 * <p>This class is renamed into {@code java.util.concurrent} as it is installed, so it has no nested classes and no
 * lambdas. It is itself the marker task by which a worker is told to leave.
 */
public abstract class Hooks implements Runnable {
    /** Set once, before anything is woven. */
    @SuppressWarnings("NullAway.Init")
    private static Hooks agent;

    protected Hooks() {}

    protected static void install(Hooks instance) {
        agent = instance;
    }

    @Override
    public final void run() {}

    /** At the end of the constructor. */
    public static void constructed(Object pool) {
        agent.onConstructed(pool);
    }

    /** At the end of a setter that can change the pool's size or kind. */
    public static void reshaped(Object pool) {
        agent.onReshaped(pool);
    }

    /** At the start of {@code getQueue}. */
    public static void queueAsked(Object pool) {
        agent.onQueueAsked(pool);
    }

    /** At the start of {@code execute}. */
    public static void executing(@Nullable Object task, Object pool) {
        if (task != null) {
            agent.onExecuting(task, pool);
        }
    }

    /** In place of {@code workQueue.offer(task)} in {@code execute}. */
    public static boolean offer(BlockingQueue<Runnable> queue, Object task, Object pool) {
        return agent.onOffer(queue, (Runnable) task, pool);
    }

    /** After {@code execute} has tried to start a core worker for its task. */
    public static boolean triedCoreWorker(boolean started, Object pool) {
        if (started) {
            agent.onNotOffered(pool);
        }
        return started;
    }

    /** After {@code execute} has asked whether the pool still takes tasks. */
    public static boolean askedIfRunning(boolean running, Object pool) {
        if (!running) {
            agent.onNotOffered(pool);
        }
        return running;
    }

    /** At the start of {@code reject}. */
    public static void rejecting(@Nullable Object task, Object pool) {
        agent.onRejecting(task, pool);
    }

    /** After Tomcat's {@code execute} has tried to force a rejected task into its queue. */
    public static boolean forced(boolean queued, Object pool) {
        agent.onForced(queued, pool);
        return queued;
    }

    /** As {@code getThreadFactory} returns. */
    public static ThreadFactory threadFactory(ThreadFactory own, Object pool) {
        return agent.onThreadFactory(own, pool);
    }

    /** After {@code addWorker} has read either size. */
    public static int workerLimit(int size, Object pool) {
        return agent.onWorkerLimit(size, pool);
    }

    /** After {@code addWorker} has constructed a worker, whose thread has not started. */
    public static void workerMade(Object worker, @Nullable Runnable firstTask, Object pool) {
        agent.onWorkerMade(worker, firstTask, pool);
    }

    /** At the start of {@code runWorker}. */
    public static void workerStarts(Object worker, Object pool) {
        agent.onWorkerStarts(worker, pool);
    }

    /** After {@code getTask} has read either size. */
    public static int withLoan(int size, Object pool) {
        return agent.onWithLoan(size, pool);
    }

    /** In place of {@code workQueue.take()} in {@code getTask}. */
    public static @Nullable Object take(BlockingQueue<Runnable> queue, Object pool) throws InterruptedException {
        return agent.onNext(queue, -1, pool);
    }

    /** In place of {@code workQueue.poll(keepAlive, unit)} in {@code getTask}. */
    public static @Nullable Object poll(BlockingQueue<Runnable> queue, long keepAlive, TimeUnit unit, Object pool)
            throws InterruptedException {
        return agent.onNext(queue, unit.toNanos(keepAlive), pool);
    }

    /** Before {@code getTask} takes a worker off the pool's count. */
    public static void mayLeave(Object pool) {
        agent.onMayLeave(pool);
    }

    /** As {@code getTask} returns: the marker becomes null, which ends the worker. */
    public static @Nullable Runnable handOver(@Nullable Runnable task) {
        return task == agent ? null : task;
    }

    /** At the start of {@code processWorkerExit}; the result replaces its {@code completedAbruptly}. */
    public static boolean workerEnds(boolean abruptly, Object pool) {
        return agent.onWorkerEnds(abruptly, pool);
    }

    /** Once a worker that ended is out of the pool's set, or when one could not start. */
    public static void workerGone(@Nullable Object worker, Object pool) {
        if (worker != null) {
            agent.onWorkerGone(worker, pool);
        }
    }

    /** As a worker's loop returns. A spare thread runs it again from here, so what a task throws comes through. */
    public static void workerReturns(Object loop, Object pool) {
        agent.onWorkerReturns((Runnable) loop, pool);
    }

    /** Before the pool's {@code terminated()}. */
    public static void terminating(Object pool) {
        agent.onTerminating(pool);
    }

    protected abstract void onConstructed(Object pool);

    protected abstract void onReshaped(Object pool);

    protected abstract void onQueueAsked(Object pool);

    protected abstract void onExecuting(Object task, Object pool);

    protected abstract boolean onOffer(BlockingQueue<Runnable> queue, Runnable task, Object pool);

    protected abstract void onNotOffered(Object pool);

    protected abstract void onRejecting(@Nullable Object task, Object pool);

    protected abstract void onForced(boolean queued, Object pool);

    protected abstract ThreadFactory onThreadFactory(ThreadFactory own, Object pool);

    protected abstract int onWorkerLimit(int size, Object pool);

    protected abstract void onWorkerMade(Object worker, @Nullable Runnable firstTask, Object pool);

    protected abstract void onWorkerStarts(Object worker, Object pool);

    protected abstract int onWithLoan(int size, Object pool);

    /** Returns a task; null when the keep-alive (negative for none) has passed; or this, when the worker is to leave. */
    protected abstract @Nullable Runnable onNext(BlockingQueue<Runnable> queue, long keepAlive, Object pool)
            throws InterruptedException;

    protected abstract void onMayLeave(Object pool);

    protected abstract boolean onWorkerEnds(boolean abruptly, Object pool);

    protected abstract void onWorkerGone(Object worker, Object pool);

    protected abstract void onWorkerReturns(Runnable loop, Object pool);

    protected abstract void onTerminating(Object pool);
}
