package io.safca.export.otlp;

import io.opentelemetry.common.ComponentLoader;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.common.export.Compressor;
import io.opentelemetry.sdk.common.export.HttpResponse;
import io.opentelemetry.sdk.common.export.HttpSender;
import io.opentelemetry.sdk.common.export.HttpSenderConfig;
import io.opentelemetry.sdk.common.export.HttpSenderProvider;
import io.opentelemetry.sdk.common.export.MessageWriter;
import io.safca.thread.AgentThreads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;

/**
 * Posts for the SDK's exporter, on the caller's thread. The SDK's own senders would do harm: they make pools that pass for the application's, and
 * take the JVM's default TLS context even for plain HTTP, which fixes the trust store before the application has chosen it.
 */
final class CollectorClient implements HttpSender {
    /** Gives the SDK this sender, and looks for nothing on a class path. */
    static final ComponentLoader LOADER = new ComponentLoader() {
        @Override
        public <T> Iterable<T> load(Class<T> type) {
            HttpSenderProvider senders = CollectorClient::new;
            return type == HttpSenderProvider.class ? List.of(type.cast(senders)) : List.of();
        }
    };

    private final HttpSenderConfig config;
    private final HttpClient http;

    /** The body is never read, since it may quote a credential. */
    private record Answer(int getStatusCode) implements HttpResponse {
        @Override
        public String getStatusMessage() {
            return "";
        }

        @Override
        public byte[] getResponseBody() {
            return new byte[0];
        }
    }

    private CollectorClient(HttpSenderConfig config) {
        SSLContext given = config.getSslContext();
        this.config = config;
        this.http = HttpClient.newBuilder()
                .sslContext(given != null ? given : newContext())
                .version(HttpClient.Version.HTTP_1_1)
                .executor(AgentThreads::run)
                .build();
    }

    private static SSLContext newContext() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void send(MessageWriter message, Consumer<HttpResponse> onAnswer, Consumer<Throwable> onFailure) {
        try {
            var answer = http.send(request(message), BodyHandlers.ofInputStream());
            answer.body().close();
            onAnswer.accept(new Answer(answer.statusCode()));
        } catch (IOException | InterruptedException | IllegalArgumentException e) {
            onFailure.accept(e);
        }
    }

    private HttpRequest request(MessageWriter message) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(config.getEndpoint())
                .timeout(config.getTimeout())
                .header("Content-Type", config.getContentType());
        config.getHeadersSupplier()
                .get()
                .forEach((name, values) -> values.forEach(value -> request.header(name, value)));
        Compressor compressor = config.getCompressor();
        if (compressor != null) {
            request.header("Content-Encoding", compressor.getEncoding());
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (OutputStream out = compressor == null ? body : compressor.compress(body)) {
            message.writeMessage(out);
        }
        return request.POST(HttpRequest.BodyPublishers.ofByteArray(body.toByteArray()))
                .build();
    }

    @Override
    public CompletableResultCode shutdown() {
        return CompletableResultCode.ofSuccess();
    }
}
