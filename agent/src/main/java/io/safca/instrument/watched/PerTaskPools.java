package io.safca.instrument.watched;

import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Pools;
import io.safca.protocol.state.Counts;
import io.safca.thread.WeakIdentityTable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the tasks of the executors that start a thread for each. An application may make one for each request, with a million
 * threads, so all those from one site share a pool that never ends, and their threads are not registered.
 */
public final class PerTaskPools {
    /** These pools never end, and an application may name its threads for its customers. */
    private static final int MOST_SITES = 1000;

    private final Pools pools;
    private final Map<String, Pool> bySite = new ConcurrentHashMap<>();
    private final WeakIdentityTable<Pool> byExecutor = new WeakIdentityTable<>();

    public PerTaskPools(Pools pools) {
        this.pools = pools;
    }

    /** The site is the pool's name. */
    public Pool adopt(Object executor, String site) {
        Pool pool = bySite.get(site);
        if (pool == null) {
            pool = open(bySite.size() < MOST_SITES ? site : "other-executors");
        }
        byExecutor.put(executor, pool);
        return pool;
    }

    private synchronized Pool open(String site) {
        Pool pool = bySite.get(site);
        if (pool == null) {
            TaskCounter counter = new TaskCounter();
            pool = pools.adopt(counter, counter, counter.shapeOf(counter));
            pools.name(pool, site, "");
            bySite.put(site, pool);
        }
        return pool;
    }

    public @Nullable Pool of(Object executor) {
        return byExecutor.get(executor);
    }

    public static void starts(Pool pool) {
        ((TaskCounter) pool.adapter()).started.incrementAndGet();
        pool.loopSignal().raiseIfSuspended();
    }

    public static void ends(Pool pool) {
        ((TaskCounter) pool.adapter()).ended.incrementAndGet();
        pool.loopSignal().raiseIfSuspended();
    }

    private static final class TaskCounter extends WatchedAdapter {
        final AtomicLong started = new AtomicLong();
        final AtomicLong ended = new AtomicLong();

        TaskCounter() {
            super(TaskCounter.class);
        }

        @Override
        public PoolShape shapeOf(Object executor) {
            return watchedShape(PoolShape.UNLIMITED, 0, "it starts a thread for every task");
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
