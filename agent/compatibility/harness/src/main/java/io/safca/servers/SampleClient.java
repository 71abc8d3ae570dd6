package io.safca.servers;

import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Sends requests to one server without waiting. They are POSTs, since the JDK would silently repeat a failed GET. */
public final class SampleClient {
    static {
        // Shorter than any server's, so that no request meets a connection that the server is closing.
        System.setProperty("jdk.httpclient.keepalive.timeout", "10");
    }

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();
    private final int port;

    SampleClient(int port) {
        this.port = port;
    }

    /** The answer describes the thread that served it. Any status but 200 is a failure. */
    public CompletableFuture<String> send(String path) {
        return exchange(path, BodyHandlers.ofString()).thenApply(SampleClient::body);
    }

    /** The whole response, whatever its status. */
    public <T> CompletableFuture<HttpResponse<T>> exchange(String path, BodyHandler<T> body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .POST(BodyPublishers.noBody())
                .timeout(Waits.LIMIT)
                .build();
        return http.sendAsync(request, body);
    }

    public CompletableFuture<WebSocket> webSocket(String path, WebSocket.Listener listener) {
        return http.newWebSocketBuilder()
                .connectTimeout(Waits.LIMIT)
                .buildAsync(URI.create("ws://127.0.0.1:" + port + path), listener);
    }

    public RawConnection connect() throws IOException {
        return new RawConnection(port);
    }

    public List<CompletableFuture<String>> send(String path, int times) {
        return Stream.generate(() -> send(path)).limit(times).toList();
    }

    /** Sends the requests at once, and waits for every answer. */
    public List<String> clump(String path, int times) {
        return send(path, times).stream().map(CompletableFuture::join).toList();
    }

    /** Sends the requests at an even pace, answered or not. Waits for every answer, and returns how many were failures. */
    public long burst(String path, int times, int perSecond) {
        var requests = new ArrayList<CompletableFuture<Boolean>>();
        long start = System.nanoTime();
        for (int i = 0; i < times; i++) {
            LockSupport.parkNanos(start + TimeUnit.SECONDS.toNanos(i) / perSecond - System.nanoTime());
            requests.add(send(path).handle((answer, failure) -> failure != null));
        }
        return requests.stream().filter(CompletableFuture::join).count();
    }

    private static String body(HttpResponse<String> response) {
        if (response.statusCode() != 200) {
            throw new IllegalStateException(response.uri() + " answered with status " + response.statusCode());
        }
        return response.body();
    }
}
