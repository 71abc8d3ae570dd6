package io.safca.servers;

import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One hang of a sample's {@code /lock} paths, and the requests that were sent into it. Ending it takes no request thread. */
final class HungLock {
    private static final String CALLED = "waiting for the ledger";

    private final SampleProcess server;
    private final long callersBefore;
    private final List<CompletableFuture<Answer>> requests = new ArrayList<>();

    HungLock(SampleProcess server) throws IOException {
        this.server = server;
        server.client().send("/hold-until-input").join();
        this.callersBefore = server.timesPrinted(CALLED);
    }

    void send(String path, int times) {
        for (int i = 0; i < times; i++) {
            requests.add(server.client().call(path));
        }
    }

    /** Returns once all of them are in the application. */
    void block(String path, int times) throws IOException {
        long expected = callers() + times;
        send(path, times);
        Waits.until(expected + " callers at the lock", () -> callers() >= expected);
    }

    /** How many requests have reached the application's code. Until the release, they are all still there. */
    long callers() throws IOException {
        return server.timesPrinted(CALLED) - callersBefore;
    }

    /** The statuses of the responses so far. */
    List<Answer.Status> responses() {
        return requests.stream()
                .filter(request -> request.isDone() && !request.isCompletedExceptionally())
                .map(request -> request.join().status())
                .toList();
    }

    void release() throws IOException {
        server.tell("");
    }

    /** Waits for every response, and returns their statuses. */
    List<Answer.Status> releaseAndAwait() throws IOException {
        release();
        return requests.stream().map(request -> request.join().status()).toList();
    }
}
