package io.safca.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.safca.pool.Staffing.Overflow;
import io.safca.pool.Staffing.Turn;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * The task path: a submitter's offer and a worker's take. What the application's queue throws comes through as it always
 * did. What the agent throws is caught apart from that, so that it can neither reach the application nor lose a task that
 * has just changed hands. Outside those catches nothing is allocated and no class is loaded, since a full heap fails both.
 *
 * <p>An untimed task in HSHA takes a short cut through both. What it costs there is the depth of its chain of loads, which
 * the queue's lock keeps the processor from overlapping, so this class has no instance to go through.
 */
public final class Router {
    /** In place of a task: the worker is to end. */
    public static final Runnable LEAVE = () -> {};

    private static final long LINGER_MILLIS = 250;

    @SuppressWarnings("StaticAssignmentOfThrowable") // Only the executor's getTask sees it.
    private static final InterruptedException WOKEN = new Woken();

    /** It has no stack, so that one serves every worker and holds none of the application's classes. */
    private static final class Woken extends InterruptedException {
        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    private Router() {}

    /** Loads the classes that the task path names outside its catches. */
    public static void prepare() {
        var unused = List.of(
                Turn.WAIT, Overflow.QUEUED, NANOSECONDS, BlockingQueue.class, HalfSyncHalfAsync.class, Thread.class);
    }

    /** Returns whether the pool has accepted the task. */
    public static boolean offer(Pool pool, BlockingQueue<Runnable> queue, Runnable task) {
        try {
            pool.meter().offering(task);
        } catch (Throwable e) {
            pool.fault(e);
        }
        if (!pool.needsNoCare() && isFullWithHeld(pool)) {
            uncount(pool);
            return false;
        }
        boolean queued;
        try {
            queued = queue.offer(task);
        } catch (RuntimeException | Error e) {
            uncount(pool);
            throw e;
        }
        return (queued && pool.needsNoCare()) || place(pool, queue, task, queued);
    }

    /** Tomcat would force the task into its queue all the same. */
    private static boolean isFullWithHeld(Pool pool) {
        try {
            return pool.requests().fillQueue() && pool.adapter().isGeneralPurpose();
        } catch (Throwable e) {
            return false;
        }
    }

    private static void uncount(Pool pool) {
        try {
            pool.meter().notQueued();
        } catch (Throwable e) {
            pool.fault(e);
        }
    }

    /** The executor has queued a task after all, as Tomcat does when it fails to grow. */
    public static void forced(Pool pool) {
        pool.meter().queuedUncounted();
        pool.staffing().queued();
        pool.loopSignal().raiseIfSuspended();
    }

    /** Finds a worker for a task, whether or not the queue has taken it. */
    private static boolean place(Pool pool, BlockingQueue<Runnable> queue, Runnable task, boolean queued) {
        Overflow outcome = queued ? Overflow.QUEUED : Overflow.REFUSED;
        try {
            if (!queued) {
                outcome = pool.staffing().overflow(queue, task);
            }
            if (outcome == Overflow.QUEUED) {
                pool.staffing().queued();
            } else {
                pool.meter().notQueued();
                pool.staffing().staff();
            }
            pool.loopSignal().raiseIfSuspended();
        } catch (Throwable e) {
            pool.fault(e);
        }
        return outcome != Overflow.REFUSED;
    }

    /** Returns the worker's next task, {@link #LEAVE}, or null once its keep-alive (negative for none) has passed. */
    public static @Nullable Runnable next(WorkerState state, BlockingQueue<Runnable> queue, long keepAlive)
            throws InterruptedException {
        if (!finishesQuickly(state)) {
            return takeTurns(state, queue, keepAlive);
        }
        Runnable task = await(queue, keepAlive);
        if (task != null && !beginsQuickly(state)) {
            leftQueue(state, task);
        }
        return task;
    }

    private static boolean finishesQuickly(WorkerState state) {
        try {
            return state.finishQuickly();
        } catch (Throwable e) {
            return false;
        }
    }

    private static boolean beginsQuickly(WorkerState state) {
        try {
            return state.beginQuickly();
        } catch (Throwable e) {
            return false;
        }
    }

    /** Waits on the queue as the executor meant to. */
    public static @Nullable Runnable await(BlockingQueue<Runnable> queue, long keepAlive) throws InterruptedException {
        return keepAlive < 0 ? queue.take() : queue.poll(keepAlive, NANOSECONDS);
    }

    private static @Nullable Runnable takeTurns(WorkerState state, BlockingQueue<Runnable> queue, long keepAlive)
            throws InterruptedException {
        Runnable task = null;
        try {
            for (; ; ) {
                Turn turn = turn(state);
                if (turn != Turn.STAND_DOWN && turn != Turn.LEAVE) {
                    task = pollByDeadline(state, queue);
                    if (task != null) {
                        return task;
                    }
                }
                if (turn == Turn.WAIT) {
                    task = await(queue, keepAlive);
                    return task;
                } else if (turn == Turn.STAND_DOWN) {
                    boolean stays = standDown(state, keepAlive);
                    task = state.handedTask;
                    if (task != null || !stays) {
                        return task;
                    }
                } else {
                    if (turn == Turn.LINGER) {
                        task = queue.poll(LINGER_MILLIS, MILLISECONDS);
                    } else if (turn == Turn.LAST_LOOK) {
                        task = queue.poll();
                    }
                    if (task != null) {
                        return task;
                    } else if (turn != Turn.LINGER) {
                        return LEAVE;
                    }
                }
            }
        } finally {
            leftQueue(state, task);
        }
    }

    /** Null if the pool has no deadline, or no task waits. */
    private static @Nullable Runnable pollByDeadline(WorkerState state, BlockingQueue<Runnable> queue) {
        try {
            LateTaskDeferral deferral = state.pool().meter().deferral();
            if (deferral != null) {
                deferral.poll(state, queue);
            }
        } catch (Throwable e) {
            state.pool().fault(e);
        }
        return state.polledTask;
    }

    private static Turn turn(WorkerState state) {
        Pool pool = state.pool();
        try {
            state.finish(false);
            pool.workerCounts().goOnDuty(state);
            Staffing staffing = pool.staffing();
            Turn turn = staffing.turn(state);
            if (state.follows != staffing) {
                state.follows = staffing;
            }
            state.openShortCut(staffing);
            return turn;
        } catch (Throwable e) {
            pool.fault(e);
            return state.borrowed() ? Turn.LEAVE : Turn.WAIT;
        }
    }

    /** Returns false if the keep-alive passed first. The worker may have been handed a task. */
    private static boolean standDown(WorkerState state, long keepAlive) throws InterruptedException {
        Pool pool = state.pool();
        WorkerCounts workerCounts = pool.workerCounts();
        boolean uncalled;
        try {
            workerCounts.goOffDuty(state);
            workerCounts.parkedWorkers.add(state);
            Staffing staffing = pool.staffing();
            // A switch unparks every worker after it takes effect, so it either finds this one or is seen here.
            if (staffing != state.follows) {
                workerCounts.parkedWorkers.leave(state);
                return true;
            }
            staffing.staff();
            workerCounts.parkedWorkers.await(state, state.borrowed() ? -1 : keepAlive);
            uncalled = workerCounts.parkedWorkers.leave(state);
        } catch (Throwable e) {
            workerCounts.parkedWorkers.leave(state);
            pool.fault(e);
            return true;
        }
        if (state.handedTask == null && Thread.interrupted()) {
            throw WOKEN;
        }
        return !uncalled;
    }

    private static void leftQueue(WorkerState state, @Nullable Runnable task) {
        Pool pool = state.pool();
        try {
            if (task != null && state.handedTask != null) {
                state.handedTask = null;
                state.beginGiven(task);
            } else if (task != null) {
                pool.meter().took(state, task);
            }
            if (state.ready) {
                pool.workerCounts().endReady(state);
                if (task != null) {
                    pool.staffing().staff();
                }
            }
        } catch (Throwable e) {
            pool.fault(e);
        } finally {
            state.polledTask = null;
        }
    }
}
