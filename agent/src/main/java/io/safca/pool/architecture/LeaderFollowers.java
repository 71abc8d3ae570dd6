package io.safca.pool.architecture;

import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Staffing;
import io.safca.pool.WorkerState;
import io.safca.protocol.settings.Architecture;
import org.jspecify.annotations.Nullable;

/**
 * LF: the leader is the one ready worker, and the followers are parked. A leader that takes a task stops being ready
 * and staffs the pool before it runs the task, which promotes the last follower to have parked. A worker that parks
 * staffs it too, so one that missed a promotion by a moment promotes itself. The plan's extra is one borrowed thread for
 * each stuck worker.
 */
final class LeaderFollowers extends Staffing {
    LeaderFollowers(Pool pool, PoolShape shape, int extra) {
        super(pool, shape, extra);
    }

    @Override
    protected Architecture architecture() {
        return Architecture.LF;
    }

    @Override
    protected Turn turn(WorkerState state) {
        if (state.borrowed() && lifecycle.loan() > mostLoan()) {
            return Turn.LEAVE;
        }
        if (workerCounts.stepDown(state, mostOnDuty()) || !workerCounts.beOnlyReady(state)) {
            return Turn.STAND_DOWN;
        }
        return state.borrowed() ? Turn.LINGER : Turn.WAIT;
    }

    @Override
    protected @Nullable Source source(int ready) {
        if (ready > 0 || workerCounts.onDuty() >= mostOnDuty()) {
            return null;
        }
        if (workerCounts.anyParked()) {
            return Source.PARKED;
        }
        if (pool.meter().backlog() == 0) {
            return null;
        }
        if (lacksCoreResident()) {
            return Source.NEW_RESIDENT;
        }
        return canLend() ? Source.LOAN : null;
    }
}
