package io.safca.instrument.jdk;

import io.safca.instrument.adapter.KindClassifier;
import io.safca.instrument.adapter.Origin;
import io.safca.instrument.adapter.QueueTraits;
import io.safca.instrument.server.KnownServer;
import io.safca.pool.PoolShape;
import org.jspecify.annotations.Nullable;

/** Reads the shape of a {@code ThreadPoolExecutor}, and whether its limit looks deliberate. */
final class ExecutorShape {
    private ExecutorShape() {}

    static PoolShape of(Object executor, QueueTraits queue, Origin origin) {
        int core = ExecutorInternals.core(executor);
        int maximum = ExecutorInternals.maximum(executor);
        boolean growsToCore = queue.unbounded() && (queue.plain() || queue.delayed());
        int size = growsToCore ? Math.max(1, core) : maximum;
        PoolShape.Reach reach = queue.delayed() ? PoolShape.Reach.STARTS_ONLY : PoolShape.Reach.ROUTED;
        String serial = queue.delayed()
                ? "its tasks run on a schedule, on one thread"
                : maximum == 1 ? KindClassifier.ONE_THREAD : "it has one core thread and an unbounded queue";
        return KindClassifier.classify(core, size, queue.capacity(), reach, serial, guard(executor, queue, origin));
    }

    /** Why the pool's limit looks deliberate. */
    private static @Nullable String guard(Object executor, QueueTraits queue, Origin origin) {
        if (origin.library() != null) {
            return "it belongs to " + origin.library();
        }
        if (queue.delayed()) {
            return "its tasks run on a schedule";
        }
        boolean stock = KnownServer.isStockHandler(ExecutorInternals.handler(executor));
        if (!stock && !ExecutorInternals.rejectsPlainly(executor)) {
            return KindClassifier.ownRejection(ExecutorInternals.handler(executor));
        }
        if (!queue.known()) {
            return "its queue is of an unknown class, "
                    + KindClassifier.nameOf(ExecutorInternals.queue(executor).getClass());
        }
        return queue.capacity() == 0 && !stock ? "it has a hand-off queue and a finite maximum" : null;
    }
}
