package io.safca.action;

import com.google.gson.GsonBuilder;
import io.safca.protocol.Nanos;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.definition.Variables;
import io.safca.rule.RuleEvent;
import io.safca.thread.AgentThreads;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Posts a firing as JSON. The JDK reads its HTTP and TLS properties once, and an application may set them in {@code main}. So
 * the client has a TLS context of its own, which {@code HttpsURLConnection} cannot have, and the first post waits a while.
 */
final class Webhook {
    private static final int VERSION = 1;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** After 1, 2, 4 and 8 seconds, which outlasts a receiver's restart. */
    private static final int RETRIES = 4;

    private static final long FIRST_BACKOFF = Nanos.SECOND;

    /** However long a receiver asks to be left alone: the rule's later posts wait behind this one. */
    private static final long LONGEST_BACKOFF = 30 * Nanos.SECOND;

    private final long notBefore;
    private final LongConsumer pause;

    private record Failure(String what, boolean mayPass, long retryAfter) {}

    Webhook(long notBefore) {
        this(notBefore, Webhook::sleep);
    }

    /** {@code pause} waits for so many nanoseconds, which may be negative. */
    Webhook(long notBefore, LongConsumer pause) {
        this.notBefore = notBefore;
        this.pause = pause;
    }

    static String body(Rule rule, RuleEvent event) {
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("version", VERSION);
        body.put("rule", rule.name());
        body.put("on", rule.on().toString());
        body.put("time", System.currentTimeMillis());
        body.put(
                "text",
                "SAFCA " + rule.key() + " fired on " + rule.on()
                        + (event.pool() == null ? "" : " in pool " + event.pool()));
        body.put("event", event.details());
        if (event.pool() != null) {
            Map<String, @Nullable Object> pool = new LinkedHashMap<>();
            Variables.ofPool()
                    .keySet()
                    .forEach(name -> pool.put(name.substring(Variables.POOL.length()), event.get(name)));
            body.put("pool", pool);
        }
        return new GsonBuilder().create().toJson(body);
    }

    /**
     * Throws an {@link IllegalStateException} unless some attempt succeeds. It tries again after a failure that may pass, as
     * long as the post is {@code wanted}.
     */
    void post(URI url, String body, BooleanSupplier wanted) {
        if (ModuleLayer.boot().findModule("java.net.http").isEmpty()) {
            throw new IllegalStateException("a webhook needs the module java.net.http");
        }
        pause.accept(notBefore - Nanos.now());
        Failure failure = attempt(url, body);
        for (int retry = 0; retry < RETRIES && failure != null && failure.mayPass && wanted.getAsBoolean(); retry++) {
            pause.accept(Math.max(FIRST_BACKOFF << retry, Math.min(LONGEST_BACKOFF, failure.retryAfter)));
            if (wanted.getAsBoolean()) {
                failure = attempt(url, body);
            }
        }
        if (failure != null) {
            throw new IllegalStateException("the webhook " + Rule.Action.Webhook.shown(url) + " " + failure.what);
        }
    }

    /** Null after a success. */
    private static @Nullable Failure attempt(URI url, String body) {
        try {
            return Client.post(url, body);
        } catch (IOException | InterruptedException | GeneralSecurityException e) {
            boolean misconfigured = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .anyMatch(GeneralSecurityException.class::isInstance);
            return new Failure("failed: " + e.toString().replace(url.toString(), "its URL"), !misconfigured, 0);
        }
    }

    private static void sleep(long nanos) {
        long until = Nanos.now() + nanos;
        while (Nanos.now() < until) {
            Thread.interrupted();
            LockSupport.parkNanos(until - Nanos.now());
        }
    }

    /** Loaded only in a runtime that has the module. */
    private static final class Client {
        private static @Nullable HttpClient shared;

        private static synchronized HttpClient http() throws GeneralSecurityException {
            if (shared == null) {
                SSLContext own = SSLContext.getInstance("TLS");
                own.init(null, null, null);
                shared = HttpClient.newBuilder()
                        .sslContext(own)
                        .version(HttpClient.Version.HTTP_1_1)
                        .executor(AgentThreads::run)
                        .build();
            }
            return shared;
        }

        static @Nullable Failure post(URI url, String body)
                throws IOException, InterruptedException, GeneralSecurityException {
            HttpRequest request = HttpRequest.newBuilder(url)
                    .timeout(PATIENCE)
                    .header("Content-Type", "application/json; charset=utf-8")
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            HttpResponse<InputStream> answer = http().send(request, HttpResponse.BodyHandlers.ofInputStream());
            answer.body().close();
            int status = answer.statusCode();
            long retryAfter = answer.headers()
                    .firstValue("Retry-After")
                    .filter(seconds -> seconds.matches("\\d{1,9}"))
                    .map(seconds -> Long.parseLong(seconds) * Nanos.SECOND)
                    .orElse(0L);
            return status / 100 == 2
                    ? null
                    : new Failure(
                            "answered " + status, status / 100 == 5 || status == 408 || status == 429, retryAfter);
        }
    }
}
