package io.safca.instrument;

import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.Seat;
import io.safca.pool.WeakIdentityTable;
import java.util.EnumSet;
import java.util.Set;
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
    private final WeakIdentityTable<Set<Family>> banned = new WeakIdentityTable<>();
    private final ReentrantLock seating = new ReentrantLock();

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
            return origin.ignored() ? null : adopt(executor, adapt(executor, origin));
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

    /** Leaves a family's executors from one class loader alone. False if that was so already. */
    boolean ban(Family family, @Nullable ClassLoader loader) {
        Object key = loader == null ? Adoption.class : loader;
        synchronized (banned) {
            Set<Family> families = banned.get(key);
            if (families == null) {
                families = EnumSet.noneOf(Family.class);
                banned.put(key, families);
            }
            return families.add(family);
        }
    }

    /** Loads what is still to be woven first, since that may fail. */
    private void requireWoven(Family family, Class<?> base) {
        for (String className : family.woven()) {
            Members.classBeside(base, className);
        }
        synchronized (banned) {
            ClassLoader loader = base.getClassLoader();
            Set<Family> families = banned.get(loader == null ? Adoption.class : loader);
            if (families != null && families.contains(family)) {
                throw new IllegalStateException(base.getName() + " is not woven");
            }
        }
    }

    private FamilyAdapter adapt(Object executor, Origin origin) {
        Family family = Family.of(executor);
        if (family != Family.JDK) {
            requireWoven(family, Family.baseOf(executor.getClass()));
        }
        return family.adapt(executor, origin);
    }

    private Pool adopt(Object executor, FamilyAdapter adapter) {
        return pools.adopt(executor, adapter, adapter.shapeOf(executor));
    }

    /**
     * For an executor that may be older than the agent. Where it has a lock of its own, that keeps workers from leaving
     * before they have seats; elsewhere the loop clears the seat of one that did.
     */
    private @Nullable Pool adoptWithWorkers(Object executor) {
        Origin origin = Origin.unknown(executor);
        if (origin.ignored()) {
            origins.put(executor, origin);
            return null;
        }
        FamilyAdapter adapter = adapt(executor, origin);
        boolean routed = Family.of(executor).routed();
        if (!routed && adapter.isShutdown()) {
            return null; // Jetty's may be started later.
        }
        ReentrantLock lock = routed ? ExecutorInternals.mainLock(executor) : seating;
        Pool pool;
        lock.lock();
        try {
            pool = pools.of(executor);
            if (pool != null) {
                return pool;
            }
            pool = adopt(executor, adapter);
            adapter.seatWorkers(executor, pool.hiring());
        } finally {
            lock.unlock();
        }
        for (Seat seat : pool.seats()) {
            Thread thread = seat.thread();
            if (thread != null) {
                name(pool, executor, thread);
            }
        }
        return pool;
    }

    void name(Pool pool, Object executor, @Nullable Thread thread) {
        if (!pool.named()) {
            String prefix = thread == null ? null : Naming.ofThread(thread.getName());
            Origin origin = origins.get(executor);
            pools.name(pool, prefix != null ? prefix : (origin != null ? origin : Origin.unknown(executor)).site());
        }
    }
}
