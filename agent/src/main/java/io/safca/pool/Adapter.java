package io.safca.pool;

import org.jspecify.annotations.Nullable;

/** What a pool needs of the application's executor. An adapter holds the executor, and all that it owns, weakly. */
public interface Adapter {
    /** The executor's present sizes and kind; null once it has been collected. */
    @Nullable
    Shape shape();

    /** The queue's length, read with no lock and no call into the application; negative where that is impossible. */
    int quickQueueLength();

    /** How many tasks are due and waiting. It may lock the queue. */
    int queueLength();

    boolean queueIsEmpty();

    /**
     * Has the executor start one of its own workers. Whatever its thread factory throws comes through.
     *
     * @param core whether the core size limits it, rather than the maximum
     */
    boolean addWorker(@Nullable Runnable firstTask, boolean core);

    /** Makes every worker that is not running a task ask for its next one again. */
    void wakeIdleWorkers();

    /** Takes a resident's thread as the model for the threads that the agent starts. */
    void learnContext(Thread resident);

    /** Gives an unstarted thread a resident's context, in place of what it inherited from its creator. */
    void giveContext(Thread thread);

    /** Whether a task that has just run caught a failure, as a future does. */
    boolean hasFailed(Runnable task);

    boolean isShutdown();

    boolean isCollected();
}
