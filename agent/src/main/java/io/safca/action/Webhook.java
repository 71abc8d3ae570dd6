package io.safca.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import io.safca.definition.Rule;
import io.safca.definition.Variables;
import io.safca.rule.Stimulus;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Posts a firing as JSON. The JDK's newer client would start a pool of its own, and is not in every runtime. */
final class Webhook {
    private static final int VERSION = 1;
    private static final int PATIENCE_MILLIS = 5000;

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

    /** @throws IllegalStateException unless the answer is a success */
    static void post(URI url, String body) {
        String webhook = "the webhook " + Rule.Action.Webhook.shown(url);
        byte[] bytes = body.getBytes(UTF_8);
        int status;
        try {
            HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
            try {
                connection.setConnectTimeout(PATIENCE_MILLIS);
                connection.setReadTimeout(PATIENCE_MILLIS);
                connection.setInstanceFollowRedirects(false);
                connection.setRequestMethod("POST");
                connection.setRequestProperty("Content-Type", "application/json; charset=utf-8");
                connection.setRequestProperty("Connection", "close");
                connection.setFixedLengthStreamingMode(bytes.length);
                connection.setDoOutput(true);
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(bytes);
                }
                status = connection.getResponseCode();
            } finally {
                connection.disconnect();
            }
        } catch (IOException e) {
            throw new IllegalStateException(webhook + " failed: " + e.toString().replace(url.toString(), "its URL"), e);
        }
        if (status / 100 != 2) {
            throw new IllegalStateException(webhook + " answered " + status);
        }
    }
}
