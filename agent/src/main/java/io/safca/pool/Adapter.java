package io.safca.pool;

import io.safca.protocol.state.Counts;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** What a pool needs of the application's executor. An adapter holds the executor, and all that it owns, weakly. */
public interface Adapter {
    /** The executor's present sizes and kind; null once it has been collected. */
    @Nullable
    PoolShape shape();

    /** The queue's length, read with no lock and no call into the application; negative where that is impossible. */
    int quickQueueLength();

    /** How many tasks are due and waiting. It may lock the queue. */
    int queueLength();

    /** Where tasks run on a schedule, how long the first has been due. It may lock the queue. */
    default long overdueBy() {
        return 0;
    }

    boolean queueIsEmpty();

    /** Why the executor itself will take no further worker now; null if it would. */
    default @Nullable String obstacle() {
        return null;
    }

    /**
     * Has the executor start one of its own workers. Whatever its thread factory throws comes through.
     *
     * @param core whether the core size limits it, rather than the maximum
     */
    boolean addWorker(@Nullable Runnable firstTask, boolean core);

    /**
     * Has the executor count a spare thread as a worker again. The thread is parked, and will run {@code loop}.
     *
     * @return the executor's object for that worker; null if it refuses
     */
    default @Nullable Object readmit(Thread thread, Runnable loop, @Nullable Runnable firstTask) {
        return null;
    }

    /** Those of the objects that workers are parked on whose future a queued task will complete. It may lock the queue. */
    default Set<Object> awaitedInQueue(Set<Object> blockers) {
        return Set.of();
    }

    /** Whether the queue is known to be first in, first out, and to tell its length quickly. */
    default boolean keepsOrder() {
        return false;
    }

    /** Offers the queue a task that it has refused once. */
    default boolean offerAgain(BlockingQueue<Runnable> queue, Runnable task) {
        return queue.offer(task);
    }

    /** Makes idle workers ask what to do: all of them where they are routed, and otherwise one. */
    void wakeIdleWorkers();

    /** Takes a resident's thread as the model for the threads that the agent starts. */
    void learnContext(Thread resident);

    /** Gives an unstarted thread a resident's context, in place of what it inherited from its creator. */
    void giveContext(Thread thread);

    /** Whether a task that has just run caught a failure, as a future does. */
    boolean hasFailed(Runnable task);

    /** The tasks that each had a thread of their own, which may be too many to register. */
    default Counts unregisteredTasks() {
        return Counts.NONE;
    }

    /** Whether it is the JDK's executor, which an application may give to a server and go on using for other work. */
    default boolean isGeneralPurpose() {
        return false;
    }

    boolean isShutdown();

    /** Whether the executor has been collected, or has ended where no hook could say so. */
    boolean isGone();
}
