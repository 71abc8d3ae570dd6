package io.safca.pool;

import io.safca.endpoint.Admission.Ending;
import io.safca.endpoint.Endpoint;
import io.safca.endpoint.Request;
import io.safca.pool.failure.FailureSign;
import io.safca.pool.source.Server;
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

    /** The request that is in the application. */
    @Nullable
    Request request;

    /** The endpoint of the task's latest request, while that has a limit. Others read it too. */
    private volatile @Nullable Endpoint endpoint;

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
        if (endpoint != null) {
            endpoint = null;
        }
        followed = pool.shape().lendable()
                && (timed || pool.lifecycle().loan() > 0 || pool.guard().isRecalled());
        if (followed) {
            reportsTask = !pool.source().isHousekeeping(task);
            allocatedBefore = Allocations.ofCurrentThread();
            begin();
        }
    }

    boolean isLimited() {
        Endpoint latest = endpoint;
        return latest != null && latest.isSlow();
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
                report(failed, Ending.UNKNOWN);
            }
            Pool pool = state.pool();
            if (pool.lifecycle().loan() > pool.standingLoan() && pool.meter().quickBacklog() == 0) {
                pool.guard().demandIs(level());
                pool.background().recallIdleWorkers();
            }
        }
    }

    /** False for a call that is nested in another request's, or is none of the pool's. */
    boolean enterRequest(Server server) {
        if (openRequests++ > 0 || !state.pool().source().requestFrom(server)) {
            return false;
        }
        reportsTask = false;
        return true;
    }

    /** The request is past the hook. */
    void requestBegins(@Nullable Endpoint limitedAs) {
        endpoint = limitedAs;
        begin();
    }

    /** {@code ending} is null for a request that says nothing of the loan. */
    void leaveRequest(boolean failed, @Nullable Ending ending) {
        if (openRequests == 0 || --openRequests > 0) {
            return;
        }
        request = null;
        if (followed && ending != null && ending != Ending.SLOW_WITHIN_SIZE) {
            report(failed, ending);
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

    private void report(boolean failed, Ending ending) {
        Pool pool = state.pool();
        long now = Nanos.now();
        boolean tooSoon = ending == Ending.UNKNOWN ? pool.guard().isTooSoon(now - beganAt) : ending == Ending.TOO_SOON;
        int shown = signs | (failed ? FailureSign.FAILED.bit : 0) | (tooSoon ? FailureSign.TOO_SOON.bit : 0);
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
