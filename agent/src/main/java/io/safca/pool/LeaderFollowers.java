package io.safca.pool;

import io.safca.model.Architecture;
import org.jspecify.annotations.Nullable;

/**
 * LF: the leader is the one ready worker, and the followers are on the bench. A leader that takes a task stops being ready
 * and staffs the pool before it runs the task, which promotes the last follower to have sat down. A worker that sits down
 * staffs it too, so one that missed a promotion by a moment promotes itself. The plan's extra is one borrowed thread for
 * each stuck worker.
 */
final class LeaderFollowers extends Staffing {
    LeaderFollowers(Pool pool, Shape shape, int extra) {
        super(pool, shape, extra);
    }

    @Override
    Architecture architecture() {
        return Architecture.LF;
    }

    @Override
    Turn turn(Seat seat) {
        if (seat.borrowed() && hiring.loan() > mostLoan()) {
            return Turn.LEAVE;
        }
        if (crew.stepDown(seat, mostOnDuty()) || !crew.beOnlyReady(seat)) {
            return Turn.STAND_DOWN;
        }
        return seat.borrowed() ? Turn.LINGER : Turn.WAIT;
    }

    @Override
    @Nullable
    Source source(int ready) {
        if (ready > 0 || crew.onDuty() >= mostOnDuty()) {
            return null;
        }
        if (crew.bench.occupied()) {
            return Source.BENCH;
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
