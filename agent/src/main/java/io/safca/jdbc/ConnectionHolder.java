package io.safca.jdbc;

import io.safca.pool.Pool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task, and the connections that it holds or awaits. They change under its gate's lock: on its own thread, or while that
 * waits at the gate. So its own thread may read them with no lock.
 */
public final class ConnectionHolder {
    /** A long task whose connections are closed unseen must not fill the heap. */
    private static final int MOST_CHECKOUTS = 16;

    final Thread thread;
    final Pool pool;

    private final ConnectionGate gate;

    /** The oldest first. Only the last can be awaited. */
    private final List<Checkout> checkouts = new ArrayList<>(2);

    ConnectionHolder(Thread thread, Pool pool, ConnectionGate gate) {
        this.thread = thread;
        this.pool = pool;
        this.gate = gate;
    }

    void request(TrackedDataSource source) {
        gate.enter(this, source);
    }

    /** The call that was last requested has ended, with no connection if it failed. */
    public void answered(@Nullable Object connection) {
        gate.update(this, () -> {
            Checkout awaited = awaited();
            if (awaited != null) {
                awaited.answered(connection);
                if (connection == null && !awaited.isAwaited()) {
                    checkouts.remove(awaited);
                }
            }
        });
    }

    void closed(Object connection) {
        for (Checkout checkout : checkouts) {
            if (checkout.isOf(connection)) {
                gate.update(this, () -> checkouts.remove(checkout));
                return;
            }
        }
    }

    void taskEnded() {
        if (!checkouts.isEmpty()) {
            gate.update(this, checkouts::clear);
        }
    }

    /** It has passed the gate, and goes on to the source. */
    void calls(TrackedDataSource source) {
        if (!checkouts.isEmpty()) {
            source.join(checkouts.get(0).sources.get(0));
        }
        Checkout awaited = awaited();
        Checkout checkout = awaited == null ? new Checkout() : awaited;
        checkout.called(source);
        if (awaited == null) {
            checkouts.add(checkout);
        }
        if (checkouts.size() > MOST_CHECKOUTS) {
            checkouts.remove(0);
        }
        source.heldAtOnce(checkoutsOf(source));
    }

    /** A task needs a place in a source's group before its first connection only. */
    boolean needsPlace(TrackedDataSource source) {
        Checkout awaited = awaited();
        return checkouts.isEmpty()
                || (checkouts.size() == 1 && awaited != null && !awaited.reachedPool() && !isIn(source.group()));
    }

    /** Whether it is yet to reach a connection pool. What a lazy wrapper has given it is no connection so far. */
    boolean mustLeaveSpare() {
        for (Checkout checkout : checkouts) {
            if (checkout.reachedPool()) {
                return false;
            }
        }
        return true;
    }

    boolean isIdle() {
        return checkouts.isEmpty();
    }

    /** All its sources are of one group. */
    boolean isIn(TrackedDataSource group) {
        return !checkouts.isEmpty() && checkouts.get(0).sources.get(0).group() == group;
    }

    int checkoutsOf(TrackedDataSource source) {
        int count = 0;
        for (Checkout checkout : checkouts) {
            count += checkout.sources.contains(source) ? 1 : 0;
        }
        return count;
    }

    private @Nullable Checkout awaited() {
        Checkout last = checkouts.isEmpty() ? null : checkouts.get(checkouts.size() - 1);
        return last != null && last.isAwaited() ? last : null;
    }
}
