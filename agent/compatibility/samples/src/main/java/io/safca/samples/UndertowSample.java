package io.safca.samples;

import io.undertow.Undertow;
import io.undertow.server.handlers.BlockingHandler;

/** Embedded Undertow, with every request dispatched to its workers. */
public final class UndertowSample {
    private UndertowSample() {}

    public static void main(String[] args) {
        var endpoints = new Endpoints();
        Undertow server = Undertow.builder()
                .addHttpListener(Endpoints.PORT, Endpoints.HOST)
                .setWorkerThreads(Endpoints.THREADS)
                .setHandler(new BlockingHandler(exchange -> {
                    SampleResponse answer = endpoints.serve(exchange.getRequestPath());
                    exchange.setStatusCode(answer.status()).getResponseSender().send(answer.body());
                }))
                .build();
        server.start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::stop));
    }
}
