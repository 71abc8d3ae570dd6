package io.safca.console.fleet;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Runs what blocks on a thread of its own. The HTTP client delivers its replies in the common pool, which on JDK 25 and two cores
 * has one thread: a task that waits there for a reply gets none.
 */
public final class OwnThread {
    private OwnThread() {}

    public static <T> CompletableFuture<T> supply(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }
}
