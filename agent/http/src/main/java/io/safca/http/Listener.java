package io.safca.http;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The HTTP server. Every request, whatever its path, passes the {@link RequestFilter} and the limit on its body. */
final class Listener implements AutoCloseable {
    static final int MAX_BODY_BYTES = 64 * 1024;

    private static final String METRICS = "/metrics";
    private static final int BACKLOG = 1024;
    private static final HttpReply NOT_FOUND =
            HttpReply.refusal(HTTP_NOT_FOUND, "Nothing is here: try /, " + METRICS + " or " + Jolokia.PATH);
    private static final HttpReply TOO_LARGE =
            HttpReply.refusal(HTTP_ENTITY_TOO_LARGE, "A request body may hold " + MAX_BODY_BYTES + " bytes at most");

    private final String origin;
    private final HttpServer server;
    private final RequestFilter gate;
    private final JolokiaEndpoint jolokia;
    private final Supplier<Body> metrics;
    private final ExchangeThreads threads;
    private final Duration patience;
    private final @Nullable PeerRoutes peerRoutes;

    /** Scrapes have turns of their own, so that no client of Jolokia makes a gap in the metrics. */
    private final Semaphore scrapeTurns = new Semaphore(1, /* fair= */ true);

    private final Semaphore jolokiaTurns = new Semaphore(1, /* fair= */ true);

    private Listener(
            String origin,
            HttpServer server,
            RequestFilter gate,
            JolokiaEndpoint jolokia,
            Supplier<Body> metrics,
            Duration patience,
            Password password,
            @Nullable PeerPort peer) {
        this.origin = origin;
        this.server = server;
        this.gate = gate;
        this.jolokia = jolokia;
        this.metrics = metrics;
        this.patience = patience;
        this.threads = new ExchangeThreads(
                patience, peer == null ? ExchangeThreads.MAX_THREADS : ExchangeThreads.MAX_THREADS_OF_PEER);
        this.peerRoutes = peer == null ? null : new PeerRoutes(peer, password, threads);
    }

    static Listener open(
            String host,
            InetSocketAddress address,
            @Nullable Tls tls,
            Password password,
            Duration patience,
            Supplier<Body> metrics,
            @Nullable PeerPort peer,
            Logger log)
            throws IOException {
        String urlHost = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        RequestFilter gate = new RequestFilter(urlHost, address, tls, password);
        JolokiaEndpoint jolokia = new JolokiaEndpoint(log);
        HttpServer server;
        try {
            server = tls == null ? HttpServer.create(address, BACKLOG) : secure(address, tls);
        } catch (IOException e) {
            throw new IOException(
                    "cannot listen on " + urlHost + ":" + address.getPort() + " (" + e.getMessage() + ")", e);
        }
        Listener listener = new Listener(
                gate.scheme() + urlHost + ":" + server.getAddress().getPort(),
                server,
                gate,
                jolokia,
                metrics,
                patience,
                password,
                peer);
        server.setExecutor(listener.threads);
        server.createContext("/", listener::handle);
        server.start();
        return listener;
    }

    private static HttpServer secure(InetSocketAddress address, Tls tls) throws IOException {
        HttpsServer server = HttpsServer.create(address, BACKLOG);
        server.setHttpsConfigurator(new HttpsConfigurator(tls.context()));
        return server;
    }

    String url() {
        return origin + Jolokia.PATH;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.close();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = String.valueOf(exchange.getRequestURI().getPath());
        try (AnswerBudget budget = new AnswerBudget(path.equals(METRICS) ? scrapeTurns : jolokiaTurns, patience)) {
            answer(exchange, path, budget).send(exchange);
        } catch (AnswerBudget.Refusal refusal) {
            refusal.reply().send(exchange);
        }
        // Not in a finally block: the server forgets a broken connection only if it sees the exception first.
        exchange.close();
    }

    private HttpReply answer(HttpExchange exchange, String path, AnswerBudget budget) throws IOException {
        if (peerRoutes != null && PeerRoutes.isLink(path)) {
            return peerRoutes.link(exchange, path);
        }
        Optional<HttpReply> refusal = gate.refusal(exchange.getRequestHeaders(), /* scrape= */ path.equals(METRICS));
        if (refusal.isPresent()) {
            return refusal.get();
        }
        String method = exchange.getRequestMethod();
        if (!method.equals("GET") && !method.equals("POST")) {
            return HttpReply.refusal(HTTP_BAD_METHOD, "Use GET or POST");
        }
        String declared = exchange.getRequestHeaders().getFirst("Content-Length");
        if (declared != null && Long.parseLong(declared) > MAX_BODY_BYTES) {
            return TOO_LARGE;
        }
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            return TOO_LARGE;
        }
        if ((path + "/").startsWith(Jolokia.PATH + "/")) {
            return threads.uninterrupted(() -> jolokia.answer(exchange, body, budget));
        }
        if (path.equals(METRICS)) {
            return threads.uninterrupted(() -> {
                budget.awaitTurn();
                return new HttpReply(HTTP_OK, "text/plain; version=0.0.4", metrics.get());
            });
        }
        if (peerRoutes != null && path.startsWith(PeerPort.NODES_PATH)) {
            return peerRoutes.ofNode(method, path, body).orElse(NOT_FOUND);
        }
        return Dashboard.file(path).orElse(NOT_FOUND);
    }
}
