package io.safca.benchmarks.fleet.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands between the console and one node, so that a fault can come at an exact step, and a restarted node keeps its URL. */
final class FaultProxy implements AutoCloseable {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final OperationListener listener;
    private volatile String nodeUrl = "";

    /** Hears of each operation before the node does, and again when the node has answered. */
    interface OperationListener {
        /** Returns whether the exchange goes on. */
        boolean passing(String operation, String id, boolean delivered) throws IOException, InterruptedException;
    }

    FaultProxy(OperationListener listener) throws IOException {
        this.listener = listener;
        server.setExecutor(threads);
        server.createContext("/", this::relay);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/jolokia";
    }

    void leadTo(String url) {
        nodeUrl = url;
    }

    /** An exception closes the connection with no answer, as a dead node would. */
    private void relay(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        try {
            tell(body, false);
            HttpResponse<byte[]> answer = http.send(
                    HttpRequest.newBuilder(URI.create(nodeUrl))
                            .header(
                                    "Authorization",
                                    exchange.getRequestHeaders().getFirst("Authorization"))
                            .POST(HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofByteArray());
            tell(body, true);
            exchange.sendResponseHeaders(answer.statusCode(), answer.body().length);
            exchange.getResponseBody().write(answer.body());
            exchange.close();
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    private void tell(String body, boolean delivered) throws IOException, InterruptedException {
        JsonObject request = JsonParser.parseString(body).getAsJsonObject();
        if (request.has("operation")
                && !listener.passing(
                        request.get("operation").getAsString(),
                        request.getAsJsonArray("arguments").get(0).getAsString(),
                        delivered)) {
            throw new IOException("lost with its sender");
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
