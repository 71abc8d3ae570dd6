package io.safca.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The JDK's own server, on a fixed pool. {@code -Dqueue=N} gives its queue a bound. */
public final class HttpServerSample {
    private HttpServerSample() {}

    public static void main(String[] args) throws IOException {
        var endpoints = new Endpoints();
        var threads = new AtomicInteger();
        System.setProperty("sun.net.httpserver.maxIdleConnections", "10000"); // It closes any beyond that unannounced.
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), Endpoints.PORT), 1000);
        Executor pool = new ThreadPoolExecutor(
                Endpoints.THREADS,
                Endpoints.THREADS,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(Integer.getInteger("queue", Integer.MAX_VALUE)),
                task -> new Thread(task, "exchange-" + threads.incrementAndGet()));
        server.setExecutor(task -> {
            try {
                pool.execute(task);
            } catch (RejectedExecutionException e) {
                System.out.println("rejected a connection");
                throw e;
            }
        });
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
