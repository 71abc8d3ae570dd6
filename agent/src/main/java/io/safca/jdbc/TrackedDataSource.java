package io.safca.jdbc;

import io.safca.protocol.Nanos;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One {@code DataSource} object, which it holds weakly.
 *
 * <p>Sources that one task has used at the same time form a <em>group</em>, and count as one. That makes a wrapper one
 * with the source beneath it. It also lets a task wait for a place once only, before its first connection, so two sources
 * that are taken in opposite orders cannot deadlock at the gate. A group is known by its oldest member, so that a wrapper
 * which is made for one call leaves nothing behind.
 */
final class TrackedDataSource {
    private static final AtomicLong SERIALS = new AtomicLong();
    private static final long SETTINGS_LAST = Nanos.SECOND;

    private final long serial = SERIALS.incrementAndGet();
    private final WeakReference<DataSource> dataSource;
    private final boolean connectionPool;

    /** An older member of its group. Written under the class's lock, as is the next. */
    private volatile @Nullable TrackedDataSource older;

    /** In a group's oldest member, how many connection pools the group has. */
    private volatile int connectionPools;

    /** For a wrapper, the connection pool that it last called. */
    private volatile @Nullable TrackedDataSource delegate;

    /** The most of its connections that one task has held or awaited at once. A lost update is made again. */
    private volatile int depth = 1;

    private volatile SourceSettings settings = SourceSettings.UNKNOWN;
    private volatile long readAgainAt;

    TrackedDataSource(DataSource dataSource) {
        this.dataSource = new WeakReference<>(dataSource);
        this.connectionPool = SourceSettings.isConnectionPool(dataSource);
        this.connectionPools = connectionPool ? 1 : 0;
    }

    boolean isConnectionPool() {
        return connectionPool;
    }

    /** As in a {@code synchronized getConnection}. A wait would then keep the holders from giving their connections back. */
    boolean isLockedByCaller() {
        DataSource object = dataSource.get();
        return object != null && Thread.holdsLock(object);
    }

    TrackedDataSource group() {
        TrackedDataSource oldest = this;
        for (TrackedDataSource next = older; next != null; next = next.older) {
            oldest = next;
        }
        return oldest;
    }

    void join(TrackedDataSource other) {
        if (group() != other.group()) {
            unite(this, other);
        }
    }

    private static synchronized void unite(TrackedDataSource one, TrackedDataSource other) {
        TrackedDataSource oldest = one.group().serial < other.group().serial ? one.group() : other.group();
        TrackedDataSource newer = oldest == one.group() ? other.group() : one.group();
        if (newer != oldest) {
            oldest.connectionPools = oldest.connectionPools + newer.connectionPools;
            newer.older = oldest;
        }
    }

    void wraps(TrackedDataSource pool) {
        delegate = pool;
    }

    /** The connection pool beneath a wrapper, and otherwise itself. */
    TrackedDataSource underlying() {
        TrackedDataSource pool = delegate;
        return pool == null ? this : pool;
    }

    void heldAtOnce(int connections) {
        if (connections > depth) {
            depth = connections;
        }
    }

    /** How many tasks may hold one of its connections and leave one spare, if any task has needed a second. */
    int mostHolders() {
        int capacity = settings.capacity();
        return depth == 1 || capacity == 0 ? Integer.MAX_VALUE : Math.max(1, capacity - 1);
    }

    /** How many tasks of its group can hold a connection and all be sure to finish; 0 if that is not known. */
    int safeHolders() {
        TrackedDataSource pool = underlying();
        boolean known = pool.settings.capacity() > 0 && group().connectionPools == 1;
        return known ? (pool.settings.capacity() - 1) / Math.max(1, pool.depth - 1) : 0;
    }

    /** In nanoseconds; 0 if it has none. */
    long timeout() {
        return underlying().settings.timeout();
    }

    /** An operator may change them. It runs the application's code, so the caller holds no lock. */
    void readSettings() {
        TrackedDataSource source = underlying();
        DataSource object = source.dataSource.get();
        long now = Nanos.now();
        if (object != null && now >= source.readAgainAt) {
            SourceSettings read = SourceSettings.of(object);
            source.settings = read;
            source.readAgainAt =
                    read.equals(SourceSettings.UNKNOWN) && !source.connectionPool ? Nanos.NEVER : now + SETTINGS_LAST;
        }
    }
}
