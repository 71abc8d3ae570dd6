package io.safca.benchmarks.fleet.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** Simulated nodes: each is an HTTP server on a loopback port of its own, and answers with a real snapshot under its own id. */
final class SimulatedNodes implements AutoCloseable {
    private static final int ZONES = 10;

    private final List<HttpServer> servers = new ArrayList<>();

    SimulatedNodes(int count, List<String> snapshots) throws IOException {
        for (int i = 0; i < count; i++) {
            JsonObject snapshot =
                    JsonParser.parseString(snapshots.get(i % snapshots.size())).getAsJsonObject();
            snapshot.addProperty("id", "simulated-" + i);
            JsonObject answer = new JsonObject();
            answer.addProperty("status", HttpURLConnection.HTTP_OK);
            answer.addProperty("value", snapshot.toString());
            servers.add(serve(answer.toString().getBytes(UTF_8)));
        }
    }

    private static HttpServer serve(byte[] body) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        return server;
    }

    /** The lines of a nodes file with the first of them. */
    List<String> lines(int count) {
        List<String> lines = new ArrayList<>();
        for (HttpServer server : servers.subList(0, count)) {
            lines.add("http://127.0.0.1:" + server.getAddress().getPort() + " zone=zone" + lines.size() % ZONES);
        }
        return lines;
    }

    @Override
    public void close() {
        servers.forEach(server -> server.stop(0));
    }
}
