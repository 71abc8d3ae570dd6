package io.safca.pool;

import io.safca.protocol.Nanos;
import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;

/**
 * Where workers that are standing down park, away from the queue. The last to park is the first called, so that the
 * same few threads stay warm. Whoever takes a worker out, under the monitor, puts it back on duty.
 */
final class ParkedWorkers {
    /** Never added to. Most pools park no worker, and share it. */
    private static final ArrayDeque<WorkerState> NONE = new ArrayDeque<>(0);

    private ArrayDeque<WorkerState> workers = NONE;
    private volatile boolean occupied;

    boolean occupied() {
        return occupied;
    }

    synchronized void add(WorkerState state) {
        workers = workers == NONE ? new ArrayDeque<>() : workers;
        workers.push(state);
        state.parked = true;
        occupied = true;
    }

    /** Parks until the worker is called, the thread is interrupted, or the keep-alive (negative for none) has passed. */
    void await(WorkerState state, long keepAlive) {
        long began = System.nanoTime();
        while (state.parked && !Thread.currentThread().isInterrupted()) {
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
    synchronized boolean leave(WorkerState state) {
        if (!state.parked) {
            return false;
        }
        workers.remove(state);
        state.parked = false;
        occupied = !workers.isEmpty();
        return true;
    }

    /** Calls one worker, handing it the counts of ready and on duty that the caller has claimed. */
    synchronized boolean call() {
        WorkerState state = workers.poll();
        if (state == null) {
            return false;
        }
        occupied = !workers.isEmpty();
        state.ready = true;
        state.onDuty = true;
        wake(state);
        return true;
    }

    /** Calls one worker to a task that the queue has refused, handing it the count of on duty that the caller has claimed. */
    synchronized boolean handOver(Runnable task) {
        WorkerState state = workers.poll();
        if (state == null) {
            return false;
        }
        occupied = !workers.isEmpty();
        state.onDuty = true;
        state.handedTask = task;
        state.firstTaskAt = Nanos.now();
        wake(state);
        return true;
    }

    /** Sends every worker back to ask what to do. */
    synchronized void clear() {
        for (WorkerState state = workers.poll(); state != null; state = workers.poll()) {
            wake(state);
        }
        occupied = false;
    }

    private static void wake(WorkerState state) {
        state.parked = false;
        LockSupport.unpark(state.thread());
    }
}
