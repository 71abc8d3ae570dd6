package io.safca.http;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;

/** The HTTP server. Every request, whatever its path, passes the {@link Gate} and the limit on its body. */
final class Listener implements AutoCloseable {
    static final int MAX_BODY_BYTES = 64 * 1024;

    private static final int BACKLOG = 128;
    private static final Reply TOO_LARGE =
            Reply.refusal(HTTP_ENTITY_TOO_LARGE, "A request body may hold " + MAX_BODY_BYTES + " bytes at most");

    private final String urlHost;
    private final HttpServer server;
    private final Gate gate;
    private final JolokiaEndpoint jolokia;
    private final ExchangeThreads threads;

    private Listener(String urlHost, HttpServer server, Gate gate, JolokiaEndpoint jolokia, Duration patience) {
        this.urlHost = urlHost;
        this.server = server;
        this.gate = gate;
        this.jolokia = jolokia;
        this.threads = new ExchangeThreads(patience);
    }

    static Listener open(String host, int port, Password password, Duration patience, Logger log) throws IOException {
        String urlHost = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IOException("host " + host + " is not known");
        }
        Gate gate = new Gate(urlHost, address, password);
        JolokiaEndpoint jolokia = new JolokiaEndpoint(log);
        HttpServer server;
        try {
            server = HttpServer.create(address, BACKLOG);
        } catch (IOException e) {
            throw new IOException("cannot listen on " + urlHost + ":" + port + " (" + e.getMessage() + ")", e);
        }
        Listener listener = new Listener(urlHost, server, gate, jolokia, patience);
        server.setExecutor(listener.threads);
        server.createContext("/", listener::handle);
        server.start();
        return listener;
    }

    String url() {
        return "http://" + urlHost + ":" + server.getAddress().getPort() + JolokiaEndpoint.PATH;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.close();
    }

    private void handle(HttpExchange exchange) throws IOException {
        answer(exchange).send(exchange);
        // Not in a finally block: the server forgets a broken connection only if it sees the exception first.
        exchange.close();
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        Optional<Reply> refusal = gate.refusal(exchange.getRequestHeaders());
        if (refusal.isPresent()) {
            return refusal.get();
        }
        if (!(exchange.getRequestURI().getPath() + "/").startsWith(JolokiaEndpoint.PATH + "/")) {
            return Reply.refusal(HTTP_NOT_FOUND, "Nothing is here: Jolokia is at " + JolokiaEndpoint.PATH);
        }
        String method = exchange.getRequestMethod();
        if (!method.equals("GET") && !method.equals("POST")) {
            return Reply.refusal(HTTP_BAD_METHOD, "Use GET or POST");
        }
        String declared = exchange.getRequestHeaders().getFirst("Content-Length");
        if (declared != null && Long.parseLong(declared) > MAX_BODY_BYTES) {
            return TOO_LARGE;
        }
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            return TOO_LARGE;
        }
        return threads.uninterrupted(() -> jolokia.answer(exchange, body));
    }
}
