package io.safca.pool;

import io.safca.thread.BoundedCounters;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Where a pool's workers are, as counts that every architecture shares, so that a switch has no state to hand over.
 *
 * <pre>
 *   started ──▶ READY ──takes a task──▶ RUNNING ──▶ asks its Staffing for a turn ──▶ READY, PARKED or gone
 *                 ▲                                                                           │
 *                 └───────────────────────────── called ──────────────────────────────────────┘
 * </pre>
 *
 * <ul>
 *   <li>{@code ready}: workers that wait on the queue, or have been started or called in order to. HSHA counts none.
 *   <li>{@code onDuty}: workers that are neither parked nor leaving.
 * </ul>
 *
 * <p>A task needs one more worker when the backlog exceeds {@code ready}. No task is stranded, because everyone who can
 * make that true looks afterwards ({@link Staffing#staff}): the submitter after its offer, a worker after it stops being
 * ready, parks or leaves, and a caller after it gives back a claim that it could not use. Each writes and then reads,
 * so of two that race, at least one sees the other. A caller claims {@code ready} by compare-and-set before it gets a
 * worker, so two callers do not answer one need. A worker's flags say which counts include it, and are given back once.
 */
public final class WorkerCounts {
    final ParkedWorkers parkedWorkers = new ParkedWorkers();
    private final AtomicInteger ready = new AtomicInteger();
    private final AtomicInteger onDuty = new AtomicInteger();

    public boolean anyParked() {
        return parkedWorkers.occupied();
    }

    public int ready() {
        return ready.get();
    }

    public int onDuty() {
        return onDuty.get();
    }

    /** Claims both counts for a worker yet to be found, if {@code ready} is as the caller saw it. */
    boolean claim(int readySeen, int dutyLimit) {
        if (!ready.compareAndSet(readySeen, readySeen + 1)) {
            return false;
        }
        if (BoundedCounters.incrementBelow(onDuty, dutyLimit)) {
            return true;
        }
        ready.decrementAndGet();
        return false;
    }

    void unclaim() {
        onDuty.decrementAndGet();
        ready.decrementAndGet();
    }

    /** Claims a place on duty for a worker that brings its own task. */
    boolean claimDuty(WorkerState state, int dutyLimit) {
        state.onDuty = BoundedCounters.incrementBelow(onDuty, dutyLimit);
        return state.onDuty;
    }

    /** Gives a task to a parked worker, if one more may be on duty. */
    boolean handOver(Runnable task, int dutyLimit) {
        if (!parkedWorkers.occupied() || !BoundedCounters.incrementBelow(onDuty, dutyLimit)) {
            return false;
        }
        boolean handed = parkedWorkers.handOver(task);
        if (!handed) {
            onDuty.decrementAndGet();
        }
        return handed;
    }

    void goOnDuty(WorkerState state) {
        if (!state.onDuty) {
            state.onDuty = true;
            onDuty.incrementAndGet();
        }
    }

    void goOffDuty(WorkerState state) {
        endReady(state);
        if (state.onDuty) {
            state.onDuty = false;
            onDuty.decrementAndGet();
        }
    }

    /** Goes off duty if more than {@code dutyLimit} are on it. Of several who ask at once, just enough succeed. */
    public boolean stepDown(WorkerState state, int dutyLimit) {
        if (BoundedCounters.decrementAbove(onDuty, dutyLimit)) {
            state.onDuty = false;
            return true;
        }
        return false;
    }

    public void beReady(WorkerState state) {
        if (!state.ready) {
            state.ready = true;
            ready.incrementAndGet();
        }
    }

    /** Becomes ready only if nobody else is. */
    public boolean beOnlyReady(WorkerState state) {
        state.ready = state.ready || ready.compareAndSet(0, 1);
        return state.ready;
    }

    void endReady(WorkerState state) {
        if (state.ready) {
            state.ready = false;
            ready.decrementAndGet();
        }
    }
}
