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
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** HTTP/1.1. The requests are POSTs, since the JDK would silently repeat a failed GET. */
public final class HttpSampleClient implements SampleClient {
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

    HttpSampleClient(int port) {
        this.port = port;
    }

    @Override
    public CompletableFuture<Answer> call(String path) {
        return exchange(path, BodyHandlers.ofString()).thenApply(HttpSampleClient::answer);
    }

    @Override
    public String route(String path) {
        return "POST " + path;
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

    private static Answer answer(HttpResponse<String> response) {
        int status = response.statusCode();
        if (status == 200) {
            return new Answer(Answer.Status.SERVED, response.body());
        }
        boolean refused =
                status == 503 && response.headers().allValues("Retry-After").equals(List.of("1"));
        return new Answer(refused ? Answer.Status.REFUSED : Answer.Status.FAILED, status + " " + response.body());
    }
}
