package io.safca.pool.architecture;

import io.safca.model.Plan.Trigger;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Staffing;
import io.safca.pool.WorkerState;
import io.safca.protocol.settings.Architecture;
import org.jspecify.annotations.Nullable;

/**
 * ELASTIC: residents first, and a borrowed thread for a task that would wait. When the plan allows fewer workers than are
 * running, no task starts until enough have ended: borrowed workers leave, and residents stand down meanwhile.
 */
sealed class Elastic extends Staffing permits Replacements {
    /** Whether this is a policy's credit, under which a pool with no more than its standing loan is in HSHA. */
    private final boolean credit;

    private final int standing;
    private final int slack;

    Elastic(Pool pool, PoolShape shape, int extra, int standing, Trigger trigger) {
        super(pool, shape, extra);
        this.standing = standing;
        this.credit = trigger instanceof Trigger.Backlog;
        this.slack = trigger instanceof Trigger.Backlog backlog ? backlog.slack() : 0;
    }

    @Override
    protected Architecture architecture() {
        return credit && lifecycle.loan() <= standing ? Architecture.HSHA : Architecture.ELASTIC;
    }

    @Override
    protected Turn turn(WorkerState state) {
        if (state.borrowed()
                && (lifecycle.loan() > mostLoan()
                        || workerCounts.anyParked()
                        || pool.surplus().retire())) {
            return Turn.LEAVE;
        }
        if (workerCounts.stepDown(state, mostOnDuty())) {
            return state.borrowed() ? Turn.LEAVE : Turn.STAND_DOWN;
        }
        workerCounts.beReady(state);
        if (!state.borrowed()) {
            return Turn.WAIT;
        }
        return slack > 0 && lifecycle.loan() > standing ? Turn.LAST_LOOK : Turn.LINGER;
    }

    @Override
    protected @Nullable Source source(int ready) {
        int unserved = pool.meter().backlog() - ready;
        int loan = lifecycle.loan();
        if (loan > 0) {
            pool.surplus().saw(-unserved);
        }
        if (workerCounts.onDuty() >= mostOnDuty()) {
            return null;
        }
        if (workerCounts.anyParked()) {
            return Source.PARKED;
        }
        if (unserved <= 0) {
            return null;
        }
        if (lifecycle.canAddResident(shape.core())) {
            return Source.NEW_RESIDENT;
        }
        return unserved > (loan == standing ? slack : 0) && canLend() ? Source.LOAN : null;
    }

    @Override
    protected boolean hasSpare() {
        return pool.surplus().exists() || calmAgain();
    }

    @Override
    protected boolean takeSpare() {
        return pool.surplus().retire() || calmAgain();
    }

    private boolean calmAgain() {
        return slack > 0 && lifecycle.loan() > standing && pool.meter().backlog() == 0;
    }

    @Override
    protected void lent(int before) {
        if (before == 0) {
            pool.surplus().saw(0);
        }
        if (credit && before == standing) {
            pool.history().flipped();
        }
    }

    @Override
    protected void review(long now) {
        pool.surplus()
                .review(
                        now,
                        Math.min(
                                lifecycle.loan(),
                                workerCounts.ready() - pool.meter().quickBacklog()));
    }
}
