package io.safca.http;

import static java.net.HttpURLConnection.HTTP_BAD_GATEWAY;
import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import io.safca.http.link.Frame;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths that only a peer has: links, and each node's own Jolokia and dashboard. */
final class PeerRoutes {
    private static final Pattern NODE = Pattern.compile(PeerPort.NODES_PATH + "([\\w.-]+)(/.*)");

    private final PeerPort peer;
    private final Password operators;
    private final Password nodes;
    private final ExchangeThreads threads;

    PeerRoutes(PeerPort peer, Password operators, ExchangeThreads threads) {
        this.peer = peer;
        this.operators = operators;
        this.nodes = Password.of(peer.nodesPassword(), "the nodes' password");
        this.threads = threads;
    }

    static boolean isLink(String path) {
        return path.equals(Frame.NODE_PATH) || path.equals(Frame.PEER_PATH);
    }

    /**
     * A node may call its peer by any name, such as a balancer's. No page can open a link, since a browser cannot declare a body
     * of that length. A link ends with an exception, which has the server drop the connection.
     */
    HttpReply link(HttpExchange exchange, String path) throws IOException {
        boolean ofNode = path.equals(Frame.NODE_PATH);
        Headers headers = exchange.getRequestHeaders();
        if (!(ofNode ? nodes : operators).admits(headers.getFirst("Authorization"))) {
            return HttpReply.refusal(HTTP_UNAUTHORIZED, "This is not the password");
        }
        if (!Long.toString(Long.MAX_VALUE).equals(headers.getFirst("Content-Length"))) {
            return HttpReply.refusal(HTTP_BAD_METHOD, "Only an agent with the option join comes here");
        }
        threads.detach();
        exchange.sendResponseHeaders(HTTP_OK, Long.MAX_VALUE);
        exchange.getResponseBody().flush();
        if (ofNode) {
            peer.serveNode(
                    exchange.getRemoteAddress().getAddress(), exchange.getRequestBody(), exchange.getResponseBody());
        } else {
            peer.servePeer(exchange.getRequestBody(), exchange.getResponseBody());
        }
        Thread.currentThread().interrupt(); // TLS would wait to say goodbye to an end that may not be reading.
        throw new EOFException("the link has ended");
    }

    /** Empty if the path is none of a node's. The request has passed the listener's filter. */
    Optional<HttpReply> ofNode(String method, String path, byte[] body) throws IOException {
        Matcher parts = NODE.matcher(path);
        if (!parts.matches()) {
            return Optional.empty();
        }
        if (!(parts.group(2) + "/").startsWith(Jolokia.PATH + "/")) {
            return Dashboard.file(parts.group(2));
        }
        if (!method.equals("POST")) {
            return Optional.of(HttpReply.refusal(HTTP_BAD_METHOD, "A peer passes on only Jolokia's POST requests"));
        }
        return Optional.of(threads.uninterrupted(() -> {
            try {
                return new HttpReply(HTTP_OK, "application/json", peer.relay(parts.group(1), new String(body, UTF_8)));
            } catch (IOException e) {
                return HttpReply.refusal(HTTP_BAD_GATEWAY, String.valueOf(e.getMessage()));
            }
        }));
    }
}
