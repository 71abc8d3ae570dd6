package io.safca.pool;

import io.safca.pool.limit.Budget;
import io.safca.thread.WeakIdentityTable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every pool in the JVM, by its executor. */
public final class Pools {
    private final Budget budget;
    private final Staffing.Factory architectures;
    private final SignalQueue signals = new SignalQueue();
    private final Consumer<Pool> onNamed;
    private final PoolNames names = new PoolNames();
    private final WeakIdentityTable<Pool> byExecutor = new WeakIdentityTable<>();

    private volatile boolean listenedTo;

    /** {@code onNamed} runs before the pool's first thread starts, on the thread that made it. */
    public Pools(Budget budget, Staffing.Factory architectures, Consumer<Pool> onNamed) {
        this.architectures = architectures;
        this.budget = budget;
        this.onNamed = onNamed;
    }

    Staffing.Factory architectures() {
        return architectures;
    }

    public SignalQueue signals() {
        return signals;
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

    /** Lets go of the pools whose executors have been collected. */
    public void expunge() {
        byExecutor.expunge();
    }
}
