package io.safca.jdbc;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection that a task holds or awaits: a call of {@code getConnection}, with those that wrappers make inside it. */
final class Checkout {
    /** The outermost first. */
    final List<TrackedDataSource> sources = new ArrayList<>(2);

    /** What each call returned. Closing any of them closes the connection. */
    private final List<WeakReference<Object>> connections = new ArrayList<>(2);

    private int unanswered;

    void called(TrackedDataSource source) {
        unanswered++;
        if (sources.contains(source)) {
            return;
        }
        if (source.isConnectionPool() && !reachedPool()) {
            for (TrackedDataSource wrapper : sources) {
                wrapper.wraps(source);
            }
        }
        sources.add(source);
    }

    void answered(@Nullable Object connection) {
        unanswered--;
        if (connection != null) {
            connections.add(new WeakReference<>(connection));
        }
    }

    boolean isAwaited() {
        return unanswered > 0;
    }

    boolean reachedPool() {
        for (TrackedDataSource source : sources) {
            if (source.isConnectionPool()) {
                return true;
            }
        }
        return false;
    }

    boolean isOf(Object connection) {
        for (WeakReference<Object> each : connections) {
            if (each.refersTo(connection)) {
                return !isAwaited();
            }
        }
        return false;
    }
}
