package io.safca.pool.architecture;

import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Staffing;
import io.safca.pool.WorkerState;
import io.safca.protocol.settings.Architecture;
import org.jspecify.annotations.Nullable;

/**
 * DTC: every task gets a new thread, which ends with it. Residents stand down, and are called back one task at a time
 * when no thread can be borrowed, so that this never serves less than HSHA would.
 */
class ThreadPerTask extends Staffing {
    ThreadPerTask(Pool pool, PoolShape shape, int extra) {
        super(pool, shape, extra);
    }

    @Override
    protected Architecture architecture() {
        return Architecture.DTC;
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
        boolean called = state.isReady() && (pool.meter().backlog() > 0 || !canLend());
        return called ? Turn.LINGER : Turn.STAND_DOWN;
    }

    @Override
    protected @Nullable Source source(int ready) {
        if (pool.meter().backlog() <= ready || workerCounts.onDuty() >= mostOnDuty()) {
            return null;
        }
        if (canLend()) {
            return Source.LOAN;
        }
        if (workerCounts.anyParked()) {
            return Source.PARKED;
        }
        return lacksCoreResident() ? Source.NEW_RESIDENT : null;
    }
}
