package io.safca.pool;

import io.safca.model.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * Follows one worker's task, and tells the pool's {@link FailureGuard} and {@link HeapLimit} how it went. Where a server's hook
 * reports requests, those count in place of tasks, many of which only open or close a connection. It belongs to the worker.
 */
public final class TaskOutcome {
    private final Seat seat;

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

    TaskOutcome(Seat seat) {
        this.seat = seat;
    }

    /** An exception is being made on the current thread. It does not matter whether the task catches it. */
    public static void exceptionMade() {
        Seat seat = Seat.of(Thread.currentThread());
        if (seat != null) {
            seat.outcome.signs |= FailureSign.THREW.bit;
        }
    }

    long beganAt() {
        return beganAt;
    }

    long allocatedBefore() {
        return allocatedBefore;
    }

    void taskBegins(@Nullable Runnable task, boolean timed) {
        Pool pool = seat.pool();
        openRequests = 0;
        followed = pool.shape().kind().lendable()
                && (timed || pool.hiring().loan() > 0 || pool.guard().isRecalled());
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
                seat.pool().heap().taskEnded(allocated, Nanos.now() - beganAt);
                if (seat.hasRunOneTask() && seat.borrowed() && !seat.hasOldThread()) {
                    seat.pool().heap().firstTaskEnded(allocated);
                }
            }
            if (reportsTask) {
                report(failed);
            }
            Pool pool = seat.pool();
            if (pool.hiring().loan() > pool.standingLoan() && pool.meter().quickBacklog() == 0) {
                pool.guard().demandIs(level());
                pool.upkeep().recallIdleWorkers();
            }
        }
    }

    void requestBegins(String server) {
        if (openRequests++ == 0) {
            seat.pool().source().requestFrom(server);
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
            recalls = seat.pool().guard().recalls();
            level = level();
            beganAt = Nanos.now();
        }
    }

    private void report(boolean failed) {
        Pool pool = seat.pool();
        long now = Nanos.now();
        int shown = failed ? signs | FailureSign.FAILED.bit : signs;
        if (pool.guard().ended(shown, now - beganAt, level, level(), recalls, now)) {
            pool.signal();
            pool.upkeep().recallIdleWorkers();
            pool.upkeep().request();
        }
    }

    /** A worker counts as ready until just after it has begun its task. */
    private int level() {
        Pool pool = seat.pool();
        int busy = pool.crew().onDuty() - pool.crew().ready() + (seat.ready ? 1 : 0);
        return Math.min(pool.hiring().loan(), busy - pool.shape().size()) - pool.standingLoan();
    }
}
