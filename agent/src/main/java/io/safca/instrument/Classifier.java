package io.safca.instrument;

import io.safca.model.Kind;
import io.safca.model.Text;
import io.safca.pool.Shape;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Decides which kind of pool an executor is. */
final class Classifier {
    /** The JDK cannot count more workers than this, so a size as large means no limit. */
    private static final int UNLIMITED = (1 << 29) - 1;

    private Classifier() {}

    static Shape shapeOf(Object executor, QueueTraits queue, Origin origin) {
        int core = JdkInternals.core(executor);
        int maximum = JdkInternals.maximum(executor);
        boolean growsToCore = queue.unbounded() && (queue.plain() || queue.delayed());
        int size = growsToCore ? Math.max(1, core) : maximum;
        String guard = guard(executor, queue, origin);
        Kind kind;
        String reason;
        if (queue.delayed()) {
            kind = Kind.NOT_LENDABLE;
            reason = "its tasks run on a schedule";
        } else if (size == 1) {
            kind = Kind.SERIAL;
            reason = maximum == 1 ? "its maximum is one thread" : "it has one core thread and an unbounded queue";
        } else if (size >= UNLIMITED) {
            kind = Kind.NOT_LENDABLE;
            reason = "its size has no limit";
        } else if (guard != null) {
            kind = Kind.GUARDED;
            reason = guard;
        } else {
            kind = Kind.ORDINARY;
            reason = "nothing suggests that its limit is deliberate";
        }
        return new Shape(core, size, queue.capacity(), queue.delayed(), kind, reason);
    }

    /** Why the pool's limit looks deliberate. */
    private static @Nullable String guard(Object executor, QueueTraits queue, Origin origin) {
        Class<?> handler = JdkInternals.handler(executor).getClass();
        if (origin.library() != null) {
            return "it belongs to " + origin.library();
        }
        if (handler != ThreadPoolExecutor.AbortPolicy.class) {
            return "it handles rejection itself, with " + nameOf(handler);
        }
        if (!queue.known()) {
            return "its queue is of an unknown class, "
                    + nameOf(JdkInternals.queue(executor).getClass());
        }
        return queue.capacity() == 0 ? "it has a hand-off queue and a finite maximum" : null;
    }

    private static String nameOf(Class<?> type) {
        int lambda = type.getName().indexOf("$$Lambda");
        return Text.plain(
                lambda < 0 ? type.getName() : "a lambda in " + type.getName().substring(0, lambda));
    }
}
