package io.safca.demo.load;

import io.safca.demo.protocol.Http;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** Sends each request over HTTP/1.1, on an idle connection or a new one. */
final class HttpOrderClient implements OrderClient {
    private static final Duration CONTROL_TIMEOUT = Duration.ofSeconds(10);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final URI base;
    private final HttpRequest order;
    private final AnswerListener listener;

    private HttpOrderClient(URI base, AnswerListener listener) {
        this.base = base;
        this.order = HttpRequest.newBuilder(base.resolve(Http.ORDER)).build();
        this.listener = listener;
    }

    static HttpOrderClient connect(InetSocketAddress server, AnswerListener listener)
            throws IOException, InterruptedException {
        URI base;
        try {
            base = new URI("http", null, server.getHostString(), server.getPort(), Http.INDEX, null, null);
        } catch (URISyntaxException e) {
            throw new IOException(e.getMessage(), e);
        }
        var client = new HttpOrderClient(base, listener);
        if (!client.call(HttpRequest.newBuilder(base)).contains(Http.DEADLOCK)) {
            throw new IOException("unexpected reply");
        }
        return client;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The stage handles failure itself, and nothing waits for it.
    public void send(int id) {
        http.sendAsync(order, BodyHandlers.discarding()).whenComplete((response, failure) -> {
            if (failure == null) {
                long thread =
                        response.headers().firstValueAsLong(Http.THREAD_HEADER).orElse(0);
                listener.answered(
                        id, response.statusCode() == 200 ? RequestOutcome.SERVED : RequestOutcome.DROPPED, thread);
            } else {
                listener.answered(id, RequestOutcome.UNANSWERED, 0);
            }
        });
    }

    @Override
    public void injectDeadlock() throws IOException, InterruptedException {
        call(HttpRequest.newBuilder(base.resolve(Http.DEADLOCK)).POST(BodyPublishers.noBody()));
    }

    private String call(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response =
                http.send(request.timeout(CONTROL_TIMEOUT).build(), BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IOException(response.uri() + " answered with status " + response.statusCode());
        }
        return response.body();
    }

    /** Java 17's client cannot be closed: its daemon threads end once it is unreachable. */
    @Override
    public void close() {}
}
