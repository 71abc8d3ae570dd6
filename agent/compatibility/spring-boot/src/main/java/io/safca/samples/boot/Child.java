package io.safca.samples.boot;

import io.safca.samples.Endpoints;
import java.util.concurrent.CompletableFuture;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

/** A task that says which thread ran it. */
@Service
class Child {
    @Async
    CompletableFuture<String> run() {
        return CompletableFuture.completedFuture(Thread.currentThread().toString());
    }

    @Async
    CompletableFuture<String> serve(Endpoints endpoints, String path) {
        return CompletableFuture.completedFuture(endpoints.serve(path).body());
    }
}
