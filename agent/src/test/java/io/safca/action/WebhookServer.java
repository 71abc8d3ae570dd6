package io.safca.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook's other end. It gives its answers in order, and then the last for ever. */
final class WebhookServer implements AutoCloseable {
    static final int HANG_UP = 0;

    final List<String> bodies = new CopyOnWriteArrayList<>();
    volatile String retryAfter = "";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    WebhookServer(int... statuses) throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                int status = statuses[Math.min(bodies.size(), statuses.length - 1)];
                bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                if (status != HANG_UP) {
                    exchange.getResponseHeaders().set("Retry-After", retryAfter);
                    exchange.sendResponseHeaders(status, -1);
                }
            }
        });
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/secret");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
