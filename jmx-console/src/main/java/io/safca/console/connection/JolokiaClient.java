package io.safca.console.connection;

import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonParseException;
import io.safca.console.input.BoundedBody;
import io.safca.console.text.Failure;
import io.safca.http.PeerPort;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Sends requests to any number of Jolokia endpoints, with no thread waiting for each. */
public final class JolokiaClient {
    private static final Gson GSON = new Gson();

    private final HttpClient http;

    public JolokiaClient(Transport transport) {
        http = transport.httpClient();
    }

    /** Jolokia reports a failure inside an HTTP 200, with a status of its own. */
    public record Answer(
            int status,
            @Nullable JsonElement value,
            @Nullable String error) {
        public JsonElement orThrow() {
            if (status != HTTP_OK) {
                throw new Failure(Objects.requireNonNullElse(error, "Jolokia answered with status " + status));
            }
            return Objects.requireNonNullElse(value, JsonNull.INSTANCE);
        }

        /** No MBean has the name, or matches the pattern. */
        public boolean notFound() {
            return status == HTTP_NOT_FOUND;
        }

        boolean tooLarge() {
            return status == HTTP_ENTITY_TOO_LARGE;
        }

        /** Of a bulk request. */
        List<Answer> parts() {
            return List.of(GSON.fromJson(orThrow(), Answer[].class));
        }
    }

    /**
     * It has no time limit. It fails with a {@link Failure}; to fail or cancel it closes the connection. What depends on it must
     * not wait for another answer: they arrive in the common pool, which may have one thread.
     */
    public CompletableFuture<Answer> send(Target.Jolokia target, Login login, JolokiaRequest request) {
        try {
            login.requireProtected(target);
        } catch (Failure e) {
            return CompletableFuture.failedFuture(e);
        }
        HttpRequest.Builder post = HttpRequest.newBuilder(target.url())
                .header("Content-Type", "application/json; charset=utf-8")
                .POST(HttpRequest.BodyPublishers.ofString(request.json()));
        if (login.password() != null) {
            post.header("Authorization", login.basic());
        }
        CompletableFuture<HttpResponse<String>> exchange = http.sendAsync(post.build(), BoundedBody::new);
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        var unused = exchange.whenComplete((response, trouble) -> {
            try {
                if (trouble != null) {
                    throw explain(target, trouble instanceof CompletionException ? trouble.getCause() : trouble);
                }
                answer.complete(parse(target, login, request, response));
            } catch (RuntimeException e) {
                answer.completeExceptionally(e);
            }
        });
        var unusedToo = answer.whenComplete((value, trouble) -> exchange.cancel(true));
        return answer;
    }

    private static Answer parse(Target target, Login login, JolokiaRequest request, HttpResponse<String> response) {
        if (response.statusCode() == HTTP_UNAUTHORIZED) {
            throw login.refusedBy(target);
        }
        if (response.statusCode() != HTTP_OK) {
            String firstLine = response.body().lines().findFirst().orElse("");
            if (response.statusCode() == HttpURLConnection.HTTP_BAD_GATEWAY
                    && target.toString().contains(PeerPort.NODES_PATH)) {
                throw new Failure("%.200s".formatted(firstLine));
            }
            if (response.statusCode() == HTTP_ENTITY_TOO_LARGE) {
                return new Answer(
                        HTTP_ENTITY_TOO_LARGE, null, "%s answered HTTP 413 (%.200s)".formatted(target, firstLine));
            }
            throw notJolokia(target, "answered HTTP %d (%.200s)".formatted(response.statusCode(), firstLine));
        }
        Answer answer;
        try {
            answer = request.json().startsWith("[")
                    ? new Answer(HTTP_OK, GSON.fromJson(response.body(), JsonArray.class), null)
                    : GSON.fromJson(response.body(), Answer.class);
        } catch (JsonParseException e) {
            throw notJolokia(target, "does not speak Jolokia");
        }
        if (answer == null || answer.status() == 0) {
            throw notJolokia(target, "does not speak Jolokia");
        }
        return answer;
    }

    private static Failure explain(Target target, @Nullable Throwable trouble) {
        if (trouble instanceof ConnectException) {
            return new Failure(
                    "cannot connect to " + target + ": check the address, and that the agent was given port=PORT",
                    trouble);
        }
        if (trouble instanceof SSLHandshakeException) {
            return new Failure(
                    "cannot trust " + target + " (" + Failure.reason(trouble)
                            + "): for a certificate of your own, give --cacert FILE",
                    trouble);
        }
        return notJolokia(target, "gave no HTTP answer (" + Failure.reason(Objects.requireNonNull(trouble)) + ")");
    }

    private static Failure notJolokia(Target target, String what) {
        return new Failure(target + " " + what + ": use the URL that the agent logged at its start");
    }
}
