package io.safca.action;

import com.google.gson.GsonBuilder;
import io.safca.definition.Rule;
import io.safca.definition.Variables;
import io.safca.model.Nanos;
import io.safca.pool.Chores;
import io.safca.rule.Stimulus;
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
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Posts a firing as JSON. The JDK reads its HTTP and TLS properties once, and an application may set them in {@code main}. So
 * the client has a TLS context of its own, which {@code HttpsURLConnection} cannot have, and the first post waits a while.
 */
final class Webhook {
    private static final int VERSION = 1;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private Webhook() {}

    static String body(Rule rule, Stimulus event) {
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

    /** Throws an {@link IllegalStateException} unless the answer is a success. */
    static void post(URI url, String body, long notBefore) {
        while (Nanos.now() < notBefore) {
            Thread.interrupted();
            LockSupport.parkNanos(notBefore - Nanos.now());
        }
        if (ModuleLayer.boot().findModule("java.net.http").isEmpty()) {
            throw new IllegalStateException("a webhook needs the module java.net.http");
        }
        String webhook = "the webhook " + Rule.Action.Webhook.shown(url);
        int status;
        try {
            status = Client.post(url, body);
        } catch (IOException | InterruptedException | GeneralSecurityException e) {
            throw new IllegalStateException(webhook + " failed: " + e.toString().replace(url.toString(), "its URL"), e);
        }
        if (status / 100 != 2) {
            throw new IllegalStateException(webhook + " answered " + status);
        }
    }

    /** One thread at a time uses it. */
    private static final class Client {
        private static @Nullable HttpClient http;

        static int post(URI url, String body) throws IOException, InterruptedException, GeneralSecurityException {
            if (http == null) {
                SSLContext own = SSLContext.getInstance("TLS");
                own.init(null, null, null);
                http = HttpClient.newBuilder()
                        .sslContext(own)
                        .version(HttpClient.Version.HTTP_1_1)
                        .executor(Chores::run)
                        .build();
            }
            HttpRequest request = HttpRequest.newBuilder(url)
                    .timeout(PATIENCE)
                    .header("Content-Type", "application/json; charset=utf-8")
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            HttpResponse<InputStream> answer = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            answer.body().close();
            return answer.statusCode();
        }
    }
}
