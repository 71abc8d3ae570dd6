package io.safca.pool.architecture;

import io.safca.model.Plan.Trigger.QueueFull;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Staffing;
import io.safca.pool.WorkerState;
import io.safca.protocol.settings.Architecture;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * SAFCA-Q on the arrival path: HSHA until the queue is full, then DTC until an arrival finds it low. Such a spell has
 * a backlog from start to end, and may last a millisecond, so residents work on through it.
 */
final class ThreadPerTaskWhenFull extends Staffing {
    private final QueueFull trigger;
    private final int standing;
    private volatile boolean full;

    ThreadPerTaskWhenFull(Pool pool, PoolShape shape, int extra, int standing, QueueFull trigger) {
        super(pool, shape, extra);
        this.standing = standing;
        this.trigger = trigger;
    }

    @Override
    protected Architecture architecture() {
        return full || lifecycle.loan() > standing ? Architecture.DTC : Architecture.HSHA;
    }

    @Override
    protected boolean reusesThreads() {
        return false;
    }

    @Override
    protected Turn turn(WorkerState state) {
        if (state.borrowed()) {
            return state.hasRunTask() ? Turn.LEAVE : Turn.LAST_LOOK;
        }
        workerCounts.beReady(state);
        return Turn.WAIT;
    }

    @Override
    protected @Nullable Source source(int ready) {
        return (full || lifecycle.loan() < standing) && pool.meter().backlog() > ready && canLend()
                ? Source.LOAN
                : null;
    }

    @Override
    protected void queued() {
        int backlog = pool.meter().backlog();
        if (backlog >= trigger.full()) {
            flip();
        } else if (full && backlog - 1 < trigger.low()) {
            full = false;
        }
        staff();
    }

    @Override
    protected Overflow overflow(BlockingQueue<Runnable> queue, Runnable task) {
        if (lifecycle.residents() >= shape.size() && lifecycle.loan() >= standing) {
            flip();
        }
        return super.overflow(queue, task);
    }

    @Override
    protected void review(long now) {
        if (full && pool.meter().quickBacklog() < trigger.low()) {
            full = false;
        }
    }

    private void flip() {
        if (!full) {
            full = true;
            pool.history().flipped();
        }
    }
}
