package io.safca.servers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Calls one sample in its server's protocol. A path, such as {@code /lock}, is one that the samples' {@code Endpoints} serves. */
public interface SampleClient extends AutoCloseable {
    /** Sends one request, without waiting and never twice. The future fails only if no answer comes. */
    CompletableFuture<Answer> call(String path);

    /** The name that the agent should give the path's endpoint. */
    String route(String path);

    @Override
    default void close() {}

    /** The body of the answer. Any but a served one is a failure. */
    default CompletableFuture<String> send(String path) {
        return call(path).thenApply(answer -> {
            if (answer.status() != Answer.Status.SERVED) {
                throw new IllegalStateException(path + " got " + answer);
            }
            return answer.body();
        });
    }

    default List<CompletableFuture<String>> send(String path, int times) {
        return Stream.generate(() -> send(path)).limit(times).toList();
    }

    /** Sends the requests at once, and waits for every answer. */
    default List<String> clump(String path, int times) {
        return send(path, times).stream().map(CompletableFuture::join).toList();
    }

    /** Sends the requests at an even pace, answered or not. Waits for every answer, and returns how many were failures. */
    default long burst(String path, int times, int perSecond) {
        var requests = new ArrayList<CompletableFuture<Boolean>>();
        long start = System.nanoTime();
        for (int i = 0; i < times; i++) {
            LockSupport.parkNanos(start + TimeUnit.SECONDS.toNanos(i) / perSecond - System.nanoTime());
            requests.add(send(path).handle((answer, failure) -> failure != null));
        }
        return requests.stream().filter(CompletableFuture::join).count();
    }
}
