package io.safca.pool;

import io.safca.model.Nanos;
import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;

/**
 * Where workers that are standing down park, away from the queue. The last to sit down is the first called, so that the
 * same few threads stay warm. Whoever takes a seat off the bench, under the monitor, puts it back on duty.
 */
final class Bench {
    private final ArrayDeque<Seat> seats = new ArrayDeque<>(0);
    private volatile boolean occupied;

    boolean occupied() {
        return occupied;
    }

    synchronized void sit(Seat seat) {
        seats.push(seat);
        seat.benched = true;
        occupied = true;
    }

    /** Parks until the seat is called, the thread is interrupted, or the keep-alive (negative for none) has passed. */
    void await(Seat seat, long keepAlive) {
        long began = System.nanoTime();
        while (seat.benched && !Thread.currentThread().isInterrupted()) {
            long left = keepAlive - (System.nanoTime() - began);
            if (keepAlive < 0) {
                LockSupport.park(this);
            } else if (left > 0) {
                LockSupport.parkNanos(this, left);
            } else {
                return;
            }
        }
    }

    /** Gets up uncalled; false if a call came first. */
    synchronized boolean leave(Seat seat) {
        if (!seat.benched) {
            return false;
        }
        seats.remove(seat);
        seat.benched = false;
        occupied = !seats.isEmpty();
        return true;
    }

    /** Calls one worker, handing it the counts of ready and on duty that the caller has claimed. */
    synchronized boolean call() {
        Seat seat = seats.poll();
        if (seat == null) {
            return false;
        }
        occupied = !seats.isEmpty();
        seat.ready = true;
        seat.onDuty = true;
        wake(seat);
        return true;
    }

    /** Calls one worker to a task that the queue has refused, handing it the count of on duty that the caller has claimed. */
    synchronized boolean handOver(Runnable task) {
        Seat seat = seats.poll();
        if (seat == null) {
            return false;
        }
        occupied = !seats.isEmpty();
        seat.onDuty = true;
        seat.handedTask = task;
        seat.firstTaskAt = Nanos.now();
        wake(seat);
        return true;
    }

    /** Sends every worker back to ask what to do. */
    synchronized void clear() {
        for (Seat seat = seats.poll(); seat != null; seat = seats.poll()) {
            wake(seat);
        }
        occupied = false;
    }

    private static void wake(Seat seat) {
        seat.benched = false;
        LockSupport.unpark(seat.thread());
    }
}
