package io.safca.instrument;

import io.safca.model.Kind;
import io.safca.pool.PoolShape;
import io.safca.protocol.Text;
import org.jspecify.annotations.Nullable;

/** Decides which kind of pool an executor is. */
final class Classifier {
    /** The JDK cannot count more workers than this, so a size as large means no limit. */
    static final int UNLIMITED = (1 << 29) - 1;

    private static final String ONE_THREAD = "its maximum is one thread";

    private Classifier() {}

    static PoolShape shapeOf(Object executor, QueueTraits queue, Origin origin) {
        int core = ExecutorInternals.core(executor);
        int maximum = ExecutorInternals.maximum(executor);
        boolean growsToCore = queue.unbounded() && (queue.plain() || queue.delayed());
        int size = growsToCore ? Math.max(1, core) : maximum;
        PoolShape.Reach reach = queue.delayed() ? PoolShape.Reach.STARTS_ONLY : PoolShape.Reach.ROUTED;
        String serial = maximum == 1 ? ONE_THREAD : "it has one core thread and an unbounded queue";
        return classify(core, size, queue.capacity(), reach, serial, guard(executor, queue, origin));
    }

    /** Such an executor grows to its size before it queues, so all of that is its core. */
    static PoolShape reportedShape(int size, int capacity, @Nullable String guard) {
        return classify(size, size, capacity, PoolShape.Reach.REPORTED, ONE_THREAD, guard);
    }

    private static PoolShape classify(
            int core, int size, int capacity, PoolShape.Reach reach, String whySerial, @Nullable String guard) {
        Kind kind = Kind.NOT_LENDABLE;
        String reason;
        if (reach == PoolShape.Reach.STARTS_ONLY) {
            reason = "its tasks run on a schedule";
        } else if (size == 1) {
            kind = Kind.SERIAL;
            reason = whySerial;
        } else if (size >= UNLIMITED) {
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

    /** Why the pool's limit looks deliberate. */
    private static @Nullable String guard(Object executor, QueueTraits queue, Origin origin) {
        if (origin.library() != null) {
            return "it belongs to " + origin.library();
        }
        if (!ExecutorInternals.rejectsPlainly(executor)) {
            return ownRejection(ExecutorInternals.handler(executor));
        }
        if (!queue.known()) {
            return "its queue is of an unknown class, "
                    + nameOf(ExecutorInternals.queue(executor).getClass());
        }
        return queue.capacity() == 0 ? "it has a hand-off queue and a finite maximum" : null;
    }

    static String ownRejection(Class<?> handler) {
        return "it handles rejection itself, with " + nameOf(handler);
    }

    private static String nameOf(Class<?> type) {
        int lambda = type.getName().indexOf("$$Lambda");
        return Text.plain(
                lambda < 0 ? type.getName() : "a lambda in " + type.getName().substring(0, lambda));
    }
}
