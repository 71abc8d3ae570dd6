package io.safca.samples;

import io.undertow.Undertow;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.BlockingHandler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Embedded Undertow, with every request dispatched to its workers. */
public final class UndertowSample {
    private UndertowSample() {}

    public static void main(String[] args) {
        var endpoints = new Endpoints();
        Undertow server = Undertow.builder()
                .addHttpListener(Endpoints.PORT, Endpoints.HOST)
                .setWorkerThreads(Endpoints.THREADS)
                .setHandler(new BlockingHandler(exchange -> {
                    if (exchange.getRequestPath().equals("/redispatch")) {
                        redispatch(exchange);
                        return;
                    }
                    SampleResponse answer = endpoints.serve(exchange.getRequestPath());
                    exchange.setStatusCode(answer.status()).getResponseSender().send(answer.body());
                }))
                .build();
        server.start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::stop));
    }

    /** Another worker answers, and does so before this one is back from its handler. */
    private static void redispatch(HttpServerExchange exchange) {
        Executor workers = exchange.getConnection().getWorker();
        exchange.dispatch(
                task -> CompletableFuture.runAsync(task, workers).join(),
                again -> again.getResponseSender().send("redispatched"));
    }
}
