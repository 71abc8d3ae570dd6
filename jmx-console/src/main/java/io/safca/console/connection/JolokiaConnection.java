package io.safca.console.connection;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.management.ObjectName;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** A connection by Jolokia's POST protocol. */
final class JolokiaConnection implements Connection {
    private static final Gson GSON = new Gson();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Target.Jolokia target;
    private final Login login;

    JolokiaConnection(Target.Jolokia target, Login login) {
        this.target = target;
        this.login = login;
    }

    @Override
    public List<ObjectName> search(ObjectName pattern) {
        return ask(Map.of("type", "search", "mbean", pattern.toString())).orThrow().getAsJsonArray().asList().stream()
                .map(name -> Names.of(name.getAsString()))
                .toList();
    }

    @Override
    public Map<ObjectName, JsonObject> read(ObjectName pattern) {
        Answer answer = ask(Map.of("type", "read", "mbean", pattern.toString()));
        Map<ObjectName, JsonObject> found = new HashMap<>();
        if (answer.status() != HTTP_NOT_FOUND) {
            answer.orThrow()
                    .getAsJsonObject()
                    .asMap()
                    .forEach((name, attributes) -> found.put(Names.of(name), attributes.getAsJsonObject()));
        }
        return found;
    }

    @Override
    public JsonElement read(ObjectName name, String attribute) {
        return ask(Map.of("type", "read", "mbean", name.toString(), "attribute", attribute))
                .orThrow();
    }

    @Override
    public void write(ObjectName name, String attribute, String value) {
        ask(Map.of("type", "write", "mbean", name.toString(), "attribute", attribute, "value", value))
                .orThrow();
    }

    @Override
    public JsonElement invoke(ObjectName name, String operation, List<Object> arguments) {
        return ask(Map.of("type", "exec", "mbean", name.toString(), "operation", operation, "arguments", arguments))
                .orThrow();
    }

    @Override
    public void close() {
        // Java 17's HttpClient has nothing to close.
    }

    private Answer ask(Map<String, Object> request) {
        HttpResponse<String> response = post(GSON.toJson(request));
        if (response.statusCode() == HTTP_UNAUTHORIZED) {
            throw login.refusedBy(target);
        }
        if (response.statusCode() != HTTP_OK) {
            String firstLine = response.body().lines().findFirst().orElse("");
            throw notJolokia("answered HTTP %d (%.200s)".formatted(response.statusCode(), firstLine));
        }
        Answer answer;
        try {
            answer = GSON.fromJson(response.body(), Answer.class);
        } catch (JsonParseException e) {
            throw notJolokia("does not speak Jolokia");
        }
        if (answer == null || answer.status() == 0) {
            throw notJolokia("does not speak Jolokia");
        }
        return answer;
    }

    private HttpResponse<String> post(String json) {
        HttpRequest.Builder request = HttpRequest.newBuilder(target.url())
                .header("Content-Type", "application/json; charset=utf-8")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        if (login.password() != null) {
            byte[] credentials = (login.user() + ":" + login.password()).getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        try {
            return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (ConnectException e) {
            throw new Failure(
                    "cannot connect to " + target + ": check the address, and that the agent was given port=PORT", e);
        } catch (SSLHandshakeException e) {
            throw new Failure(
                    "cannot trust " + target + " (" + Failure.reason(e) + "): for a certificate of your own, put"
                            + " -Djavax.net.ssl.trustStore=FILE and -Djavax.net.ssl.trustStorePassword=... in SAFCA_JAVA_OPTS",
                    e);
        } catch (IOException e) {
            throw notJolokia("gave no HTTP answer (" + Failure.reason(e) + ")");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted while waiting for " + target, e);
        }
    }

    private Failure notJolokia(String what) {
        return new Failure(target + " " + what + ": use the URL that the agent logged at its start");
    }

    /** Jolokia reports a failure inside an HTTP 200, with a status of its own. */
    private record Answer(
            int status,
            @Nullable JsonElement value,
            @Nullable String error) {
        JsonElement orThrow() {
            if (status != HTTP_OK) {
                throw new Failure(Objects.requireNonNullElse(error, "Jolokia answered with status " + status));
            }
            return Objects.requireNonNullElse(value, JsonNull.INSTANCE);
        }
    }
}
