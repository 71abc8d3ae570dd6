package io.safca.probe.worker;

import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.thread.BackgroundTask;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Asks which of the things that workers are parked on belong to a queued task. A background task searches the queue, which the application
 * may hold locked, so the answer comes at a later sample. The loop alone calls it.
 */
final class QueueSearch {
    private static final long SEARCH_AGAIN_AFTER = Nanos.SECOND;

    /** A long queue is searched for no more than this share of the time. */
    private static final int REST_PER_SEARCH = 10;

    private final Pool pool;
    private final BackgroundTask search = new BackgroundTask(this::search);

    /** Both compare by identity, and are never changed. */
    private volatile Set<Object> asked = Set.of();

    private volatile Set<Object> found = Set.of();
    private volatile long restUntil;
    private long askedAt;

    QueueSearch(Pool pool) {
        this.pool = pool;
    }

    /** Whether a thread that is parked on it waits for a future. */
    static boolean isFuture(@Nullable Object blocker) {
        return blocker instanceof Future<?>
                || (blocker != null
                        && blocker.getClass().getName().equals("java.util.concurrent.CompletableFuture$Signaller"));
    }

    boolean hasFound(Object blocker) {
        Set<Object> answer = found;
        return !answer.isEmpty() && answer.contains(blocker);
    }

    /** With no blocker, it lets go of the earlier ones. */
    void ask(List<Object> blockers, long now) {
        if (blockers.isEmpty()) {
            asked = Set.of();
            found = Set.of();
        } else if (now >= restUntil
                && (now - askedAt >= SEARCH_AGAIN_AFTER || asked.isEmpty() || !asked.containsAll(blockers))) {
            Set<Object> question = Collections.newSetFromMap(new IdentityHashMap<>());
            question.addAll(blockers);
            asked = question;
            askedAt = now;
            search.request();
        }
    }

    private void search() {
        long began = Nanos.now();
        Set<Object> question = asked;
        Set<Object> answer = question.isEmpty() ? Set.of() : pool.adapter().awaitedInQueue(question);
        restUntil = Nanos.now() + Math.min(SEARCH_AGAIN_AFTER, REST_PER_SEARCH * (Nanos.now() - began));
        if (!answer.isEmpty()) {
            found = answer;
            pool.signal();
        }
    }
}
