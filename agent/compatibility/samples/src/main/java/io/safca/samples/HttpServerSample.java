package io.safca.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The JDK's own server, on a fixed pool. */
public final class HttpServerSample {
    private HttpServerSample() {}

    public static void main(String[] args) throws IOException {
        var endpoints = new Endpoints();
        var threads = new AtomicInteger();
        System.setProperty("sun.net.httpserver.maxIdleConnections", "10000"); // It closes any beyond that unannounced.
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), Endpoints.PORT), 1000);
        server.setExecutor(Executors.newFixedThreadPool(
                Endpoints.THREADS, task -> new Thread(task, "exchange-" + threads.incrementAndGet())));
        server.createContext("/", exchange -> {
            try (exchange) {
                SampleResponse answer = endpoints.serve(exchange.getRequestURI().getPath());
                byte[] body = answer.body().getBytes(UTF_8);
                exchange.sendResponseHeaders(answer.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }
}
