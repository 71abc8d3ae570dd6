package io.safca.pool;

import io.safca.pool.failure.FailureSign;
import io.safca.pool.source.ServerTasks;
import io.safca.protocol.Nanos;
import io.safca.thread.Allocations;
import org.jspecify.annotations.Nullable;

/**
 * Follows one worker's task, and tells the pool's {@code FailureGuard} and {@code HeapLimit} how it went. Where a server's hook
 * reports requests, those count in place of tasks, many of which only open or close a connection. It belongs to the worker.
 */
public final class TaskOutcome {
    private final WorkerState state;

    /** Whether the running task is followed. At high rates with no loan out, only a sample is. */
    private boolean followed;

    /** Whether its end is to be reported. A request's is in its place, and a server's other tasks say nothing. */
    private boolean reportsTask;

    private int signs;
    private volatile long beganAt;
    private int level;
    private int recalls;
    private int openRequests;

    /** What the thread had allocated as its task began; negative if that is not known. Others read it too. */
    private volatile long allocatedBefore = -1;

    TaskOutcome(WorkerState state) {
        this.state = state;
    }

    /** An exception is being made on the current thread. It does not matter whether the task catches it. */
    public static void exceptionMade() {
        WorkerState state = WorkerState.of(Thread.currentThread());
        if (state != null) {
            state.outcome.signs |= FailureSign.THREW.bit;
        }
    }

    long beganAt() {
        return beganAt;
    }

    long allocatedBefore() {
        return allocatedBefore;
    }

    void taskBegins(@Nullable Runnable task, boolean timed) {
        Pool pool = state.pool();
        openRequests = 0;
        followed = pool.shape().kind().lendable()
                && (timed || pool.lifecycle().loan() > 0 || pool.guard().isRecalled());
        if (followed) {
            reportsTask = !pool.source().reportsRequests() || (task != null && !ServerTasks.includes(task));
            allocatedBefore = Allocations.ofCurrentThread();
            begin();
        }
    }

    void taskEnds(boolean failed) {
        if (followed) {
            followed = false;
            long before = allocatedBefore;
            allocatedBefore = -1;
            if (before >= 0) {
                long allocated = Allocations.ofCurrentThread() - before;
                state.pool().heap().taskEnded(allocated, Nanos.now() - beganAt);
                if (state.hasRunOneTask() && state.borrowed() && !state.hasOldThread()) {
                    state.pool().heap().firstTaskEnded(allocated);
                }
            }
            if (reportsTask) {
                report(failed);
            }
            Pool pool = state.pool();
            if (pool.lifecycle().loan() > pool.standingLoan() && pool.meter().quickBacklog() == 0) {
                pool.guard().demandIs(level());
                pool.background().recallIdleWorkers();
            }
        }
    }

    void requestBegins(String server) {
        if (openRequests++ == 0) {
            state.pool().source().requestFrom(server);
            reportsTask = false;
            begin();
        }
    }

    void requestEnds(boolean failed) {
        if (openRequests > 0 && --openRequests == 0 && followed) {
            report(failed);
        }
    }

    private void begin() {
        if (followed) {
            signs = 0;
            recalls = state.pool().guard().recalls();
            level = level();
            beganAt = Nanos.now();
        }
    }

    private void report(boolean failed) {
        Pool pool = state.pool();
        long now = Nanos.now();
        int shown = failed ? signs | FailureSign.FAILED.bit : signs;
        if (pool.guard().ended(shown, now - beganAt, level, level(), recalls, now)) {
            pool.signal();
            pool.background().recallIdleWorkers();
            pool.background().request();
        }
    }

    /** A worker counts as ready until just after it has begun its task. */
    private int level() {
        Pool pool = state.pool();
        int busy = pool.workerCounts().onDuty() - pool.workerCounts().ready() + (state.ready ? 1 : 0);
        return Math.min(pool.lifecycle().loan(), busy - pool.shape().size()) - pool.standingLoan();
    }
}
