package io.safca.pool.architecture;

import io.safca.model.Plan;
import io.safca.pool.HalfSyncHalfAsync;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Staffing;

/** The register of architectures: how a pool is staffed under each plan. */
public final class Architectures implements Staffing.Factory {
    @Override
    public Staffing staffing(Pool pool, PoolShape shape, Plan plan, int ceiling, int standing) {
        int wanted = shape.reach() == PoolShape.Reach.ROUTED ? plan.extra() : Math.max(0, plan.extra());
        int extra = Math.min(wanted + standing, ceiling - shape.size());
        return switch (plan.architecture()) {
            case HSHA ->
                standing == 0
                        ? new HalfSyncHalfAsync(pool, shape)
                        : elastic(pool, shape, extra, standing, new Plan.Trigger.Backlog(0));
            case DTC ->
                plan.trigger() instanceof Plan.Trigger.QueueFull trigger
                        ? new ThreadPerTaskWhenFull(pool, shape, extra, standing, trigger)
                        : new ThreadPerTask(pool, shape, extra);
            case VIRTUAL -> new VirtualThreadPerTask(pool, shape, extra);
            case LF -> new LeaderFollowers(pool, shape, extra);
            case ELASTIC -> elastic(pool, shape, extra, standing, plan.trigger());
        };
    }

    private static Staffing elastic(Pool pool, PoolShape shape, int extra, int standing, Plan.Trigger trigger) {
        return shape.seesArrivals()
                ? new Elastic(pool, shape, extra, standing, trigger)
                : new Replacements(pool, shape, extra, standing, trigger);
    }
}
