package io.safca.jdbc;

import io.safca.pool.Pool;
import io.safca.pool.WorkerState;
import io.safca.thread.WeakIdentityTable;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Follows the connections that pools' tasks take and close. It does nothing on any other thread. */
public final class ConnectionTracker {
    private final WeakIdentityTable<TrackedDataSource> sources = new WeakIdentityTable<>();
    private final WeakIdentityTable<ConnectionGate> gates = new WeakIdentityTable<>();

    /** From a task's first request for a connection to its end. */
    @SuppressWarnings("ThreadLocalUsage") // A JVM has one instance.
    private final ThreadLocal<@Nullable ConnectionHolder> holders = new ThreadLocal<>();

    /** As a call of {@code getConnection} begins; it may wait. The result, if there is one, is to be told how the call ends. */
    public @Nullable ConnectionHolder requested(DataSource dataSource) {
        WorkerState state = WorkerState.of(Thread.currentThread());
        // A worker that seems idle counts too: after a late attach, a waiting worker's next task begins unseen.
        if (state == null || !state.pool().shape().lendable()) {
            return null;
        }
        ConnectionHolder holder = holderOf(state);
        holder.request(sourceOf(dataSource));
        return holder;
    }

    /** A connection that another thread closes counts until its task ends, as that task's thread would with no loan. */
    public void closed(Object connection) {
        ConnectionHolder holder = WorkerState.of(Thread.currentThread()) == null ? null : holders.get();
        if (holder != null) {
            holder.closed(connection);
        }
    }

    private ConnectionHolder holderOf(WorkerState state) {
        ConnectionHolder known = holders.get();
        if (known != null) {
            return known;
        }
        ConnectionHolder holder = new ConnectionHolder(Thread.currentThread(), state.pool(), gateOf(state.pool()));
        state.atTaskEnd(() -> {
            holders.remove();
            holder.taskEnded();
        });
        holders.set(holder);
        return holder;
    }

    private TrackedDataSource sourceOf(DataSource dataSource) {
        TrackedDataSource known = sources.get(dataSource);
        if (known != null) {
            return known;
        }
        TrackedDataSource fresh =
                new TrackedDataSource(dataSource); // It may load the application's classes, so no lock is held.
        return putIfAbsent(sources, dataSource, fresh);
    }

    private ConnectionGate gateOf(Pool pool) {
        ConnectionGate known = gates.get(pool);
        return known != null ? known : putIfAbsent(gates, pool, new ConnectionGate());
    }

    private synchronized <V> V putIfAbsent(WeakIdentityTable<V> table, Object key, V value) {
        V first = table.get(key);
        if (first != null) {
            return first;
        }
        table.put(key, value);
        return value;
    }
}
