package io.safca.pool;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every pool in the JVM, by its executor, and the way by which pools call the loop. */
public final class Pools {
    private final Budget budget;
    private final Consumer<Pool> onNamed;
    private final PoolNames names = new PoolNames();
    private final WeakIdentityTable<Pool> byExecutor = new WeakIdentityTable<>();

    /** A stack linked through the pools themselves, so that a push allocates nothing. */
    private final AtomicReference<@Nullable Pool> signalled = new AtomicReference<>();

    /** The loop's: the signals that it has yet to take, linked likewise but with the earliest first. */
    private @Nullable Pool received;

    private volatile @Nullable Thread loop;
    private volatile boolean listenedTo;

    /** {@code onNamed} runs before the pool's first thread starts, on the thread that made it. */
    public Pools(Budget budget, Consumer<Pool> onNamed) {
        this.budget = budget;
        this.onNamed = onNamed;
    }

    public Budget budget() {
        return budget;
    }

    /** Whether any pool may have a {@link TaskListener}. While none has, a submitter does not look its pool up for that. */
    public boolean listenedTo() {
        return listenedTo;
    }

    public void listenedTo(boolean any) {
        listenedTo = any;
    }

    public @Nullable Pool of(Object executor) {
        return byExecutor.get(executor);
    }

    /** The table behind {@link #of}, for a caller on the task path, who only reads it. */
    public WeakIdentityTable<Pool> byExecutor() {
        return byExecutor;
    }

    /** Returns the executor's pool, which is another thread's if that came first. */
    public Pool adopt(Object executor, Adapter adapter, PoolShape shape) {
        Pool fresh = new Pool(this, adapter, shape); // It may ask the application's queue, so no lock is held.
        synchronized (this) {
            Pool first = byExecutor.get(executor);
            if (first != null) {
                return first;
            }
            byExecutor.put(executor, fresh);
            return fresh;
        }
    }

    /** Names a pool that has no name yet, which puts it under the loop. */
    public void name(Pool pool, String stem, String thread) {
        synchronized (this) {
            if (pool.named()) {
                return;
            }
            pool.name(names.take(stem, thread, pool));
        }
        try {
            onNamed.accept(pool);
        } finally {
            pool.signal();
        }
    }

    /** See {@link Pool#fault}. */
    public void fault(Object executor, Throwable cause) {
        Pool pool = byExecutor.get(executor);
        if (pool != null) {
            pool.fault(cause);
        }
    }

    /** Ends the pool of an executor that can be started again, which then gets a new one. */
    public void disown(Object executor) {
        Pool pool = byExecutor.get(executor);
        if (pool != null) {
            byExecutor.remove(executor);
            pool.end();
        }
    }

    void ended(Pool pool) {
        if (pool.named()) {
            names.release(pool.name(), pool);
            pool.signal();
        }
    }

    void signal(Pool pool) {
        do {
            pool.nextSignalled = signalled.get();
        } while (!signalled.compareAndSet(pool.nextSignalled, pool));
        LockSupport.unpark(loop);
    }

    /** Waits for a signal or for {@code nanos}. It allocates nothing, so a full heap loses no signal. */
    public void awaitSignals(long nanos) {
        loop = Thread.currentThread();
        if (received != null) {
            return;
        }
        if (signalled.get() == null) {
            LockSupport.parkNanos(this, nanos);
        }
        for (Pool pool = signalled.getAndSet(null); pool != null; ) {
            Pool earlier = pool.nextSignalled;
            pool.nextSignalled = received;
            received = pool;
            pool = earlier;
        }
    }

    /** The earliest of the pools that {@link #awaitSignals} found, which may now signal again; null after the last. */
    public @Nullable Pool takeSignal() {
        Pool pool = received;
        if (pool != null) {
            received = pool.nextSignalled;
            pool.nextSignalled = null;
            pool.signalled.set(false);
        }
        return pool;
    }

    /** Lets go of the pools whose executors have been collected. */
    public void expunge() {
        byExecutor.expunge();
    }
}
