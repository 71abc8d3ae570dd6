package io.safca.pool;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Where a pool's workers are, as counts that every architecture shares, so that a switch has no state to hand over.
 *
 * <pre>
 *   started ──▶ READY ──takes a task──▶ RUNNING ──▶ asks its Staffing for a turn ──▶ READY, BENCHED or gone
 *                 ▲                                                                           │
 *                 └───────────────────────────── called ──────────────────────────────────────┘
 * </pre>
 *
 * <ul>
 *   <li>{@code ready}: workers that wait on the queue, or have been started or called in order to. HSHA counts none.
 *   <li>{@code onDuty}: workers that are neither benched nor leaving.
 * </ul>
 *
 * <p>A task needs one more worker when the backlog exceeds {@code ready}. No task is stranded, because everyone who can
 * make that true looks afterwards ({@link Staffing#staff}): the submitter after its offer, a worker after it stops being
 * ready, sits down or leaves, and a caller after it gives back a claim that it could not use. Each writes and then reads,
 * so of two that race, at least one sees the other. A caller claims {@code ready} by compare-and-set before it gets a
 * worker, so two callers do not answer one need. A seat's flags say which counts include it, and are given back once.
 */
final class Crew {
    final Bench bench = new Bench();
    private final AtomicInteger ready = new AtomicInteger();
    private final AtomicInteger onDuty = new AtomicInteger();

    int ready() {
        return ready.get();
    }

    int onDuty() {
        return onDuty.get();
    }

    /** Claims both counts for a worker yet to be found, if {@code ready} is as the caller saw it. */
    boolean claim(int readySeen, int dutyLimit) {
        if (!ready.compareAndSet(readySeen, readySeen + 1)) {
            return false;
        }
        if (Counters.incrementBelow(onDuty, dutyLimit)) {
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
    boolean claimDuty(Seat seat, int dutyLimit) {
        seat.onDuty = Counters.incrementBelow(onDuty, dutyLimit);
        return seat.onDuty;
    }

    /** Gives a task to a worker on the bench, if one more may be on duty. */
    boolean handOver(Runnable task, int dutyLimit) {
        if (!bench.occupied() || !Counters.incrementBelow(onDuty, dutyLimit)) {
            return false;
        }
        boolean handed = bench.handOver(task);
        if (!handed) {
            onDuty.decrementAndGet();
        }
        return handed;
    }

    void goOnDuty(Seat seat) {
        if (!seat.onDuty) {
            seat.onDuty = true;
            onDuty.incrementAndGet();
        }
    }

    void goOffDuty(Seat seat) {
        endReady(seat);
        if (seat.onDuty) {
            seat.onDuty = false;
            onDuty.decrementAndGet();
        }
    }

    /** Goes off duty if more than {@code dutyLimit} are on it. Of several who ask at once, just enough succeed. */
    boolean stepDown(Seat seat, int dutyLimit) {
        if (Counters.decrementAbove(onDuty, dutyLimit)) {
            seat.onDuty = false;
            return true;
        }
        return false;
    }

    void beReady(Seat seat) {
        if (!seat.ready) {
            seat.ready = true;
            ready.incrementAndGet();
        }
    }

    /** Becomes ready only if nobody else is. */
    boolean beOnlyReady(Seat seat) {
        seat.ready = seat.ready || ready.compareAndSet(0, 1);
        return seat.ready;
    }

    void endReady(Seat seat) {
        if (seat.ready) {
            seat.ready = false;
            ready.decrementAndGet();
        }
    }
}
