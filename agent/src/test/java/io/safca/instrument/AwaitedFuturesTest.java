package io.safca.instrument;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.instrument.adapter.AwaitedFutures;
import io.safca.pool.WovenJvm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** A wait is proven only if a queued task will complete the very future. */
class AwaitedFuturesTest {
    private final List<Runnable> queue = new ArrayList<>();

    static {
        WovenJvm.POOLS.expunge(); // Opens the JDK's packages.
    }

    private boolean isProven(Future<?> future) {
        Thread waiter = new Thread(new FutureTask<>(future::get));
        waiter.start();
        try {
            WovenJvm.await().until(() -> LockSupport.getBlocker(waiter) != null);
            Set<Object> blockers = Collections.newSetFromMap(new IdentityHashMap<>());
            blockers.add(LockSupport.getBlocker(waiter));
            return !new AwaitedFutures(blockers).completedBy(queue.toArray()).isEmpty();
        } finally {
            waiter.interrupt();
        }
    }

    private CompletableFuture<String> queued() {
        return CompletableFuture.supplyAsync(() -> "", queue::add);
    }

    @Test
    void aFutureThatIsTheTaskOrIsWrappedByIt() {
        FutureTask<String> own = new FutureTask<>(() -> "");
        FutureTask<String> wrapped = new FutureTask<>(() -> "");
        Runnable inner = wrapped;
        queue.addAll(List.of(own, new FutureTask<>(() -> inner.run(), null)));

        assertThat(isProven(own)).isTrue();
        assertThat(isProven(wrapped)).isTrue();
        assertThat(isProven(new FutureTask<>(() -> ""))).isFalse();
    }

    @Test
    void aCompletableFutureAndThoseThatNeedIt() {
        assertThat(isProven(queued())).isTrue();
        assertThat(isProven(CompletableFuture.runAsync(() -> {}, queue::add))).isTrue();
        assertThat(isProven(CompletableFuture.completedFuture("").thenApplyAsync(String::strip, queue::add)))
                .isTrue();
        assertThat(isProven(queued().thenApply(String::strip))).isTrue();
        assertThat(isProven(CompletableFuture.allOf(new CompletableFuture<>(), queued())))
                .isTrue();
    }

    @Test
    void notOneThatSomethingElseMayComplete() {
        assertThat(isProven(queued().orTimeout(1, TimeUnit.HOURS))).isFalse();
        assertThat(isProven(queued().completeOnTimeout("", 1, TimeUnit.HOURS).thenApply(String::strip)))
                .isFalse();
        assertThat(isProven(CompletableFuture.anyOf(queued(), new CompletableFuture<>())))
                .isFalse();
        assertThat(isProven(queued().applyToEither(new CompletableFuture<>(), String::strip)))
                .isFalse();
    }

    @Test
    void notOneThatAQueuedTaskOnlyRefersTo() {
        FutureTask<String> elsewhere = new FutureTask<>(() -> "");
        CompletableFuture<String> remote = new CompletableFuture<>();
        queue.addAll(List.of(elsewhere::isDone, remote::isDone));

        assertThat(isProven(elsewhere)).isFalse();
        assertThat(isProven(remote)).isFalse();
    }
}
