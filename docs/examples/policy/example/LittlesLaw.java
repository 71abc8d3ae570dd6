package example;

import io.safca.api.PoolPolicy;

/** Allows as many threads as Little's law says that the load needs, and one more for each task that waits. */
public final class LittlesLaw implements PoolPolicy {
    @Override
    public String name() {
        return "littles-law";
    }

    @Override
    public Choice decide(Figures pool) {
        int busy = (int) Math.ceil(pool.arrivalRate() * pool.runMeanMillis() / 1000);
        int needed = Math.max(busy, pool.busyThreads()) + pool.queueLength();
        if (needed <= pool.size()) {
            return new Choice(Staffing.HSHA, 0, "the pool's own threads are enough");
        }
        return new Choice(Staffing.ELASTIC, needed - pool.size(), "the load needs " + needed + " threads");
    }
}
