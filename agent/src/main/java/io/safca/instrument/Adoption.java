package io.safca.instrument;

import io.safca.blind.BlindSpot;
import io.safca.blind.BlindSpots;
import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.instrument.adapter.Origin;
import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.instrument.server.KnownServer;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.WorkerState;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Kind;
import io.safca.thread.Privileged;
import io.safca.thread.WeakIdentityTable;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Gives an executor its pool, at its first task or thread, and its name, at its first thread. Asking the thread factory
 * for a name any earlier would be visible to the application.
 */
final class Adoption {
    /** Marks an executor that cannot be adopted, so that it is not tried again for every task. */
    private static final Origin REFUSED = new Origin("", null, null, true);

    private static final long RETRY_AFTER = 100 * Nanos.MILLI;

    private final Pools pools;
    private final BlindSpots blindSpots;
    private final WeakIdentityTable<Origin> origins = new WeakIdentityTable<>();
    private final WeakIdentityTable<Set<Family>> banned = new WeakIdentityTable<>();

    private final ReentrantLock registering = new ReentrantLock();

    /** A full heap or stack has failed an adoption, and none is tried before this instant. Noting that allocates nothing. */
    private volatile long retryAt;

    Adoption(Pools pools, BlindSpots blindSpots) {
        this.pools = pools;
        this.blindSpots = blindSpots;
    }

    /** If this throws, the executor is adopted as one that is older than the agent. */
    void constructed(Object executor) {
        origins.put(executor, Privileged.get(() -> Origins.ofCaller(executor)));
    }

    /** The executor's pool; null if it is ignored or cannot be adopted now. It does not throw. */
    @Nullable
    Pool tryAdopt(Object executor) {
        return attempt(executor, /* complete= */ false);
    }

    /** The same, and gives the pool whatever workers and name an earlier failure has left it without. */
    @Nullable
    Pool tryComplete(Object executor) {
        return attempt(executor, /* complete= */ true);
    }

    private @Nullable Pool attempt(Object executor, boolean complete) {
        try {
            Pool pool = pools.of(executor);
            if (pool != null && !complete) {
                return pool;
            }
            Origin origin = origins.get(executor);
            if ((origin != null && origin.ignored()) || Nanos.now() < retryAt) {
                return pool;
            }
            return Privileged.<@Nullable Pool>get(() -> origin == null || complete
                    ? adoptWithWorkers(executor, origin == null ? Origins.unknown(executor) : origin)
                    : adopt(executor, origin));
        } catch (Throwable e) {
            return failed(executor, e);
        }
    }

    private @Nullable Pool failed(Object executor, Throwable failure) {
        try {
            if (failure instanceof VirtualMachineError || failure.getCause() instanceof VirtualMachineError) {
                retryAt = Nanos.now() + RETRY_AFTER;
            } else {
                blindSpots.report(Privileged.get(() -> blindSpot(executor, failure)));
                origins.put(executor, REFUSED);
            }
            return pools.of(executor);
        } catch (Throwable e) {
            return null;
        }
    }

    private BlindSpot blindSpot(Object executor, Throwable failure) {
        Class<?> base = Family.baseOf(executor.getClass());
        if (base.getClassLoader() != null) {
            return Family.of(executor).unknownIn(base.getClassLoader(), base.getProtectionDomain());
        }
        Origin origin = origins.get(executor);
        return BlindSpot.unreadableExecutor(
                origin != null ? origin.site() : executor.getClass().getName(), failure);
    }

    /** Leaves a family's executors from one class loader alone.  */
    void ban(Family family, @Nullable ClassLoader loader) {
        Object key = loader == null ? Adoption.class : loader;
        synchronized (banned) {
            Set<Family> families = banned.get(key);
            if (families == null) {
                families = EnumSet.noneOf(Family.class);
                banned.put(key, families);
            }
            families.add(family);
        }
    }

    /** Loads what is still to be woven first, since that may fail. A failure has been reported. */
    private boolean isWoven(Family family, Class<?> base) {
        for (String className : family.woven()) {
            Reflection.classBeside(base, className);
        }
        synchronized (banned) {
            ClassLoader loader = base.getClassLoader();
            Set<Family> families = banned.get(loader == null ? Adoption.class : loader);
            return families == null || !families.contains(family);
        }
    }

    /** Null if the executor is to be left alone. */
    private @Nullable FamilyAdapter adapt(Object executor, Origin origin) {
        Family family = Family.of(executor);
        if (origin.ignored() || (family != Family.JDK && !isWoven(family, Family.baseOf(executor.getClass())))) {
            origins.put(executor, REFUSED);
            return null;
        }
        return family.adapt(executor, origin);
    }

    private @Nullable Pool adopt(Object executor, Origin origin) {
        FamilyAdapter adapter = adapt(executor, origin);
        return adapter == null ? null : adopt(executor, origin, adapter);
    }

    private Pool adopt(Object executor, Origin origin, FamilyAdapter adapter) {
        Pool pool = pools.adopt(executor, adapter, adapter.shapeOf(executor));
        if (origin.server() != null) {
            pool.source().belongsTo(origin.server());
        }
        return pool;
    }

    /**
     * For an executor that may have workers already. Where it has a lock of its own, that keeps workers from leaving
     * before they are registered; elsewhere the loop removes one that did.
     */
    private @Nullable Pool adoptWithWorkers(Object executor, Origin origin) {
        FamilyAdapter adapter = adapt(executor, origin);
        Family family = Family.of(executor);
        if (adapter == null || (!family.routed() && adapter.isShutdown())) {
            return null; // Jetty's may be started later.
        }
        ReentrantLock lock = family.routed() ? ExecutorInternals.mainLock(executor) : registering;
        Pool pool;
        lock.lock();
        try {
            pool = adopt(executor, origin, adapter);
            adapter.registerWorkers(executor, pool.lifecycle());
        } finally {
            lock.unlock();
        }
        for (WorkerState state : pool.workers()) {
            Thread thread = state.thread();
            if (thread != null) {
                KnownServer server =
                        pool.shape().kind() == Kind.ORDINARY ? KnownServer.byWorker(family.className(), thread) : null;
                if (server != null) {
                    pool.source().belongsTo(server);
                }
                name(pool, executor, thread);
            }
        }
        return pool;
    }

    void name(Pool pool, Object executor, @Nullable Thread thread) {
        if (!pool.named()) {
            String own = thread == null ? "" : thread.getName();
            KnownServer server = KnownServer.byThreadName(own);
            if (server != null) {
                pool.source().expect(server);
            }
            String stem = KnownServer.poolName(
                    Naming.ofThread(own), thread != null && thread.isAlive() ? thread : Thread.currentThread());
            if (stem == null) {
                Origin origin = origins.get(executor);
                stem = (origin != null ? origin : Privileged.get(() -> Origins.unknown(executor))).site();
            }
            pools.name(pool, stem, Naming.forGlobs(own));
        }
    }
}
