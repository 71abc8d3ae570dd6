package io.safca.probe;

import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.thread.BackgroundTask;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The length of a pool's queue, for readers that a hung application must not hang. Where only the queue itself knows, one
 * background task asks it, and a reader who has waited a moment for the answer takes the estimate.
 */
final class QueueGauge {
    private static final long PATIENCE = 250 * Nanos.MILLI;

    private final Pool pool;
    private final AtomicReference<@Nullable Question> open = new AtomicReference<>();

    private record Question(long askedAt, CompletableFuture<Integer> answer) {}

    QueueGauge(Pool pool) {
        this.pool = pool;
    }

    int read(int estimate) {
        Question mine = new Question(Nanos.now(), new CompletableFuture<>());
        Question question = Objects.requireNonNullElse(open.compareAndExchange(null, mine), mine);
        if (question.equals(mine)) {
            new BackgroundTask(() -> ask(mine)).request();
        }
        try {
            return question.answer.get(question.askedAt + PATIENCE - Nanos.now(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return estimate;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return estimate;
        }
    }

    private void ask(Question question) {
        try {
            int length = pool.adapter().queueLength();
            open.set(null);
            question.answer.complete(length);
        } catch (RuntimeException | Error e) {
            open.set(null);
            question.answer.completeExceptionally(e);
        }
    }
}
