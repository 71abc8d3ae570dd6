package io.safca.pool.architecture;

import io.safca.model.Plan.Trigger;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerState;
import org.jspecify.annotations.Nullable;

/**
 * ELASTIC where arrivals are not seen, as in a scheduled pool or a {@code ForkJoinPool}. Residents are left to the executor, and only
 * borrowed workers count as ready. The backlog is known only from the loop's last look, so a task that had to wait for a loan would be
 * late. A borrowed worker therefore stays for as long as the pool would have no free worker without it.
 */
final class Replacements extends Elastic {
    Replacements(Pool pool, PoolShape shape, int extra, int standing, Trigger trigger) {
        super(pool, shape, extra, standing, trigger);
    }

    @Override
    protected Turn turn(WorkerState state) {
        if (!state.borrowed()) {
            return Turn.WAIT;
        }
        if (lifecycle.loan() > mostLoan() || pool.surplus().retire()) {
            return Turn.LEAVE;
        }
        workerCounts.beReady(state);
        return Turn.LINGER;
    }

    @Override
    protected @Nullable Source source(int ready) {
        return pool.meter().backlog() > ready && canLend() && pool.adapter().obstacle() == null ? Source.LOAN : null;
    }

    /** A {@code ForkJoinPool} adds workers of its own beyond its size, so only the loan is limited. */
    @Override
    protected int mostOnDuty() {
        return Integer.MAX_VALUE;
    }

    @Override
    protected boolean reusesThreads() {
        return false;
    }

    @Override
    protected void review(long now) {
        int free =
                (int) pool.workers().stream().filter(state -> !state.running()).count();
        int spare = Math.min(lifecycle.loan(), free - 1 - pool.meter().backlog());
        pool.surplus().saw(spare);
        pool.surplus().review(now, spare);
    }
}
