package io.safca.samples.boot;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

/** A task that waits for another in its own pool. */
@Service
class Parent {
    private final Child child;

    Parent(Child child) {
        this.child = child;
    }

    /** Calls its child once all the parents have a thread, so that the deadlock is certain. */
    @Async
    CompletableFuture<String> run(CountDownLatch started) {
        started.countDown();
        try {
            started.await();
            return CompletableFuture.completedFuture(child.run().get());
        } catch (InterruptedException | ExecutionException e) {
            return CompletableFuture.failedFuture(e);
        }
    }
}
