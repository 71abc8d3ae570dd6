package io.safca.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.safca.demo.protocol.Http;
import java.io.IOException;
import java.net.InetSocketAddress;

/** The same service over HTTP. The JDK server's one thread parses requests and hands each to the pool. */
final class HttpEndpoint implements AutoCloseable {
    private static final int BACKLOG = 1024;
    private static final String USAGE = "GET " + Http.ORDER + " or " + Http.LOCAL + ", or POST " + Http.DEADLOCK + ", "
            + Http.LASTING_DEADLOCK + " or " + Http.AGEING;

    private final HttpServer server;
    private final Orders orders;

    private HttpEndpoint(HttpServer server, Orders orders) {
        this.server = server;
        this.orders = orders;
    }

    static HttpEndpoint start(InetSocketAddress address, Orders orders) throws IOException {
        // Otherwise a response's body waits about 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server;
        try {
            server = HttpServer.create(address, BACKLOG);
        } catch (IOException e) {
            throw new IOException("cannot listen on HTTP port " + address.getPort() + ": " + e.getMessage(), e);
        }
        var endpoint = new HttpEndpoint(server, orders);
        server.createContext("/", endpoint::handle);
        server.start();
        return endpoint;
    }

    int port() {
        return server.getAddress().getPort();
    }

    private void handle(HttpExchange exchange) {
        switch (exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath()) {
            case "GET " + Http.ORDER -> orders.order(result -> reply(exchange, result));
            case "GET " + Http.LOCAL -> orders.local(result -> reply(exchange, result));
            case "POST " + Http.DEADLOCK -> {
                orders.injectDeadlock();
                respond(exchange, 202, "the next orders will deadlock, one for each thread of the pool");
            }
            case "POST " + Http.LASTING_DEADLOCK -> {
                orders.injectLastingDeadlock();
                respond(exchange, 202, "every later order will deadlock");
            }
            case "POST " + Http.AGEING -> {
                orders.injectAgeing();
                respond(exchange, 202, "requests will take ever longer, until a restart");
            }
            case "GET " + Http.INDEX -> respond(exchange, 200, USAGE);
            default -> respond(exchange, 404, "not found; try " + USAGE);
        }
    }

    private static void reply(HttpExchange exchange, Orders.OrderResult result) {
        switch (result) {
            case SERVED -> served(exchange);
            case DROPPED -> respond(exchange, 503, "dropped: the queue is full");
            case DATABASE_FAILED -> respond(exchange, 500, "failed: the database did not answer");
        }
    }

    private static void served(HttpExchange exchange) {
        Thread thread = Thread.currentThread();
        exchange.getResponseHeaders().set(Http.THREAD_HEADER, Long.toString(thread.getId()));
        respond(exchange, 200, "served by " + thread.getName());
    }

    private static void respond(HttpExchange exchange, int status, String text) {
        byte[] body = (text + "\n").getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        } catch (IOException ignored) {
            // The client has gone, and nobody else wants the answer.
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
