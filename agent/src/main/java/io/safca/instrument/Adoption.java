package io.safca.instrument;

import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.WeakIdentityTable;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Gives an executor its pool, at its first task or thread, and its name, at its first thread. Asking the thread factory
 * for a name any earlier would be visible to the application.
 */
final class Adoption {
    /** Marks an executor whose adoption failed, so that it is not tried again for every task. */
    private static final Origin REFUSED = new Origin("", null, true);

    private final Pools pools;
    private final WeakIdentityTable<Origin> origins = new WeakIdentityTable<>();

    Adoption(Pools pools) {
        this.pools = pools;
    }

    void constructed(Object executor) {
        origins.put(executor, Origin.ofCaller(executor));
    }

    /** The executor's pool; null if it is ignored or cannot be adopted. It does not throw. */
    @Nullable
    Pool tryAdopt(Object executor) {
        try {
            Pool pool = pools.of(executor);
            if (pool != null) {
                return pool;
            }
            Origin origin = origins.get(executor);
            if (origin == null) {
                return adoptWithWorkers(executor);
            }
            return origin.ignored() ? null : adopt(executor, origin);
        } catch (Throwable e) {
            return refuse(executor);
        }
    }

    private @Nullable Pool refuse(Object executor) {
        try {
            origins.put(executor, REFUSED);
            return pools.of(executor);
        } catch (Throwable e) {
            return null;
        }
    }

    private Pool adopt(Object executor, Origin origin) {
        JdkAdapter adapter = new JdkAdapter(executor, origin);
        return pools.adopt(executor, adapter, adapter.shapeOf(executor));
    }

    /** For an executor that is older than the agent. Its lock keeps workers from leaving before they have seats. */
    private Pool adoptWithWorkers(Object executor) {
        ReentrantLock lock = JdkInternals.mainLock(executor);
        lock.lock();
        try {
            Pool pool = pools.of(executor);
            if (pool != null) {
                return pool;
            }
            Origin origin = Origin.unknown(executor);
            pool = adopt(executor, origin);
            origins.put(executor, origin);
            Thread named = null;
            for (Object worker : JdkInternals.workers(executor)) {
                Thread thread = JdkInternals.threadOf(worker);
                if (thread != null) {
                    pool.hiring().found(worker, thread, executor, JdkInternals.isRunningTask(worker));
                    named = thread;
                }
            }
            if (named != null) {
                name(pool, executor, named);
            }
            return pool;
        } finally {
            lock.unlock();
        }
    }

    void name(Pool pool, Object executor, @Nullable Thread thread) {
        if (!pool.named()) {
            String prefix = thread == null ? null : Naming.ofThread(thread.getName());
            Origin origin = origins.get(executor);
            pools.name(pool, prefix != null ? prefix : (origin != null ? origin : Origin.unknown(executor)).site());
        }
    }
}
