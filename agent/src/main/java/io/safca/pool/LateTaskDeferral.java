package io.safca.pool;

import io.safca.protocol.Nanos;
import io.safca.timing.QueueAges;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Puts the queued tasks that can no longer meet the deadline behind those that can. The usual queues cannot be read from their tail,
 * so a worker moves late tasks from the head to the tail, one at a time. They never leave the queue for longer than that, and so
 * {@code remove}, {@code shutdownNow}, a bound on the queue and the drain after {@code shutdown} all work as they always did.
 *
 * <p>Each timely task has to wait for all the late ones to be moved. So that this costs little, a worker moves them only once a timely
 * task has used a part of its time, and until then serves late ones. Workers take tasks under the lock, which keeps the ages exact.
 * Submitters never take it.
 */
final class LateTaskDeferral {
    /** Beyond this, moving the late tasks would take much of a processor, and the queue is served in order. */
    private static final int LONGEST_QUEUE = 500_000;

    /** A timely task waits this share of what it may, before late ones give way to it. */
    private static final int PATIENCE_DIVISOR = 3;

    private static final int GRAINS = 64;

    private final Adapter adapter;
    private final ReentrantLock lock = new ReentrantLock();
    private final QueueAges ages = new QueueAges();

    /** How long a task may wait and still end in time. */
    private volatile long longestWait;

    private volatile long headArrivedAt;

    LateTaskDeferral(Adapter adapter, long longestWait) {
        this.adapter = adapter;
        this.longestWait = longestWait;
    }

    /** For the loop, which so dates the tasks that arrive while no worker takes any. */
    void review(long longestWait, long now) {
        this.longestWait = longestWait;
        if (lock.tryLock()) {
            try {
                noteLength(now);
            } finally {
                lock.unlock();
            }
        }
    }

    long oldestWait(long now) {
        long head = headArrivedAt;
        return head == 0 ? 0 : Math.max(0, now - head);
    }

    /** Leaves the worker's next task, if the queue has one, in {@link WorkerState#polledTask}, where nothing that fails here can lose it. */
    void poll(WorkerState state, BlockingQueue<Runnable> queue) {
        lock.lock();
        try {
            long now = Nanos.now();
            noteLength(now);
            for (int left = ages.length(); left > 0 && ages.length() > 0; left--) {
                boolean defers = ages.length() <= LONGEST_QUEUE && givesWay(now);
                Runnable task = queue.poll();
                state.polledTask = task;
                state.polledWait = 0;
                if (task == null) {
                    return;
                }
                long arrivedAt = ages.removeHead();
                state.polledWait = now - arrivedAt;
                if (!defers || !moveToTail(state, queue, task, arrivedAt, now)) {
                    return;
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private boolean givesWay(long now) {
        long lateBefore = now - longestWait;
        return ages.headArrivedAt(now) < lateBefore
                && now - ages.oldestTimely(lateBefore, now) > longestWait / PATIENCE_DIVISOR;
    }

    /** False if the worker is to run the task after all. */
    private boolean moveToTail(
            WorkerState state, BlockingQueue<Runnable> queue, Runnable task, long arrivedAt, long now) {
        noteLength(now);
        if (adapter.isShutdown() || !adapter.offerAgain(queue, task)) {
            return false;
        }
        state.polledTask = null;
        // As in execute: shutdownNow may have drained the queue in between.
        if (adapter.isShutdown() && queue.remove(task)) {
            state.polledTask = task;
            return false;
        }
        // If another task has arrived at the same moment, nothing tells the two apart, and both count as new.
        if (adapter.quickQueueLength() <= ages.length() + 1) {
            ages.addLate(arrivedAt);
        }
        return true;
    }

    private void noteLength(long now) {
        ages.lengthIs(adapter.quickQueueLength(), now, longestWait / GRAINS);
        headArrivedAt = ages.headArrivedAt(0);
    }
}
