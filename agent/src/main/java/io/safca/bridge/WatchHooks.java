package io.safca.bridge;

import org.jspecify.annotations.Nullable;

/** The calls that are woven into the executors whose tasks are first seen as they start. It is installed as {@link Hooks} is. */
public abstract class WatchHooks {
    protected static final int FORK_WORKER_RUNS = 0;
    protected static final int FORK_BEGINS = 1;
    protected static final int FORK_ENDS = 2;
    protected static final int FORK_WORKER_ENDS = 3;
    protected static final int CONSTRUCTED = 4;
    protected static final int THREAD_STARTS = 5;
    protected static final int THREAD_ENDS = 6;
    protected static final int FORK_WORKER_MADE = 7;
    protected static final int VIRTUAL_THREAD_ENDS = 8;

    @SuppressWarnings("NullAway.Init")
    private static WatchHooks agent;

    protected WatchHooks() {}

    protected static void install(WatchHooks instance) {
        agent = instance;
    }

    /** At the end of a constructor of a {@code ForkJoinPool}'s thread. */
    public static void forkWorkerMade(Object thread) {
        agent.on(FORK_WORKER_MADE, thread);
    }

    public static void forkWorkerRuns() {
        agent.on(FORK_WORKER_RUNS);
    }

    /** Before the pool's own loop, which returns at once if it is given no queue. A borrowed worker does all its work here. */
    public static @Nullable Object forkWorkerServes(Object ownQueue) {
        return agent.servesLoan(ownQueue) ? null : ownQueue;
    }

    /** Before a task that a {@code ForkJoinPool}'s worker has taken while it had none. */
    public static void forkBegins() {
        agent.on(FORK_BEGINS);
    }

    public static void forkEnds() {
        agent.on(FORK_ENDS);
    }

    public static void forkWorkerEnds() {
        agent.on(FORK_WORKER_ENDS);
    }

    /** At the end of a thread-per-task executor's constructor. */
    public static void constructed(Object pool) {
        agent.on(CONSTRUCTED, pool);
    }

    public static void threadStarts(Object pool) {
        agent.on(THREAD_STARTS, pool);
    }

    public static void threadEnds(Object pool) {
        agent.on(THREAD_ENDS, pool);
    }

    /** Before Spring's executor starts a task's thread. */
    public static void asyncThreadStarts(Object thread, Object executor) {
        agent.onAsyncThreadStarts((Thread) thread, executor);
    }

    /** On its carrier, for a virtual thread that belongs to none of the JDK's executors. */
    public static void virtualThreadEnds(Object thread) {
        agent.on(VIRTUAL_THREAD_ENDS, thread);
    }

    protected abstract void onAsyncThreadStarts(Thread thread, Object executor);

    /** On a thread of a {@code ForkJoinPool}. */
    protected abstract void on(int event);

    protected abstract void on(int event, Object subject);

    protected abstract boolean servesLoan(Object ownQueue);
}
