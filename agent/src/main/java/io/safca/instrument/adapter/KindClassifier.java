package io.safca.instrument.adapter;

import io.safca.pool.PoolShape;
import io.safca.protocol.Text;
import io.safca.protocol.state.Kind;
import org.jspecify.annotations.Nullable;

/** Decides which kind of pool an executor is. */
public final class KindClassifier {
    public static final String ONE_THREAD = "its maximum is one thread";

    private KindClassifier() {}

    /** Such an executor grows to its size before it queues, so all of that is its core. */
    public static PoolShape reportedShape(int size, int capacity, @Nullable String guard) {
        return classify(size, size, capacity, PoolShape.Reach.REPORTED, ONE_THREAD, guard);
    }

    public static PoolShape classify(
            int core, int size, int capacity, PoolShape.Reach reach, String whySerial, @Nullable String guard) {
        Kind kind = Kind.NOT_LENDABLE;
        String reason;
        if (size == 1) {
            kind = Kind.SERIAL;
            reason = whySerial;
        } else if (size >= PoolShape.UNLIMITED) {
            reason = "its size has no limit";
        } else if (reach == PoolShape.Reach.REPORTED && capacity == 0) {
            reason = "it has no queue for a borrowed thread to serve";
        } else if (guard != null) {
            kind = Kind.GUARDED;
            reason = guard;
        } else {
            kind = Kind.ORDINARY;
            reason = "it is not known to serve requests, so its size may be a limit that the application needs";
        }
        return new PoolShape(core, size, capacity, reach, kind, reason);
    }

    public static String ownRejection(Class<?> handler) {
        return "it handles rejection itself, with " + nameOf(handler);
    }

    public static String nameOf(Class<?> type) {
        int lambda = type.getName().indexOf("$$Lambda");
        return Text.plain(
                lambda < 0 ? type.getName() : "a lambda in " + type.getName().substring(0, lambda));
    }
}
