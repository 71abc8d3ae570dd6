package io.safca.instrument;

import io.safca.model.Counts;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Pools;
import io.safca.pool.WeakIdentityTable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the tasks of the JDK's thread-per-task executors. An application may make one for each request, with a million
 * threads, so all those from one site share a pool that never ends, and their threads are not registered.
 */
final class PerTaskPools {
    private final Pools pools;
    private final Map<String, Pool> bySite = new ConcurrentHashMap<>();
    private final WeakIdentityTable<Pool> byExecutor = new WeakIdentityTable<>();

    PerTaskPools(Pools pools) {
        this.pools = pools;
    }

    Pool adopt(Object executor, Origin origin) {
        Pool pool = bySite.get(origin.site());
        if (pool == null) {
            pool = open(origin.site());
        }
        byExecutor.put(executor, pool);
        return pool;
    }

    private synchronized Pool open(String site) {
        Pool pool = bySite.get(site);
        if (pool == null) {
            Tally tally = new Tally();
            pool = pools.adopt(tally, tally, tally.shapeOf(tally));
            pools.name(pool, site, "");
            bySite.put(site, pool);
        }
        return pool;
    }

    void starts(Object executor) {
        Pool pool = byExecutor.get(executor);
        if (pool == null) {
            pool = adopt(executor, Origin.unknown(executor));
        }
        ((Tally) pool.adapter()).started.incrementAndGet();
        pool.rouse();
    }

    void ends(Object executor) {
        Pool pool = byExecutor.get(executor);
        if (pool != null) {
            ((Tally) pool.adapter()).ended.incrementAndGet();
            pool.rouse();
        }
    }

    private static final class Tally extends WatchedAdapter {
        final AtomicLong started = new AtomicLong();
        final AtomicLong ended = new AtomicLong();

        Tally() {
            super(Tally.class);
        }

        @Override
        PoolShape shapeOf(Object executor) {
            return watchedShape(Classifier.UNLIMITED, 0, "it starts a thread for every task");
        }

        @Override
        public int queueLength() {
            return 0;
        }

        /** A task that is older than the agent is seen only to end. */
        @Override
        public Counts unregisteredTasks() {
            long completed = ended.get();
            long submitted = Math.max(completed, started.get());
            return new Counts(submitted, completed, 0, submitted);
        }
    }
}
