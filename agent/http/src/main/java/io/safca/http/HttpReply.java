package io.safca.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;

/** An HTTP answer. */
record HttpReply(int status, String mediaType, Body body) {
    HttpReply(int status, String mediaType, String text) {
        this(status, mediaType, out -> out.write(text.getBytes(UTF_8)));
    }

    static HttpReply refusal(int status, String reason) {
        return new HttpReply(status, "text/plain", reason + "\n");
    }

    void send(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", mediaType + "; charset=utf-8");
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set(
                "Content-Security-Policy",
                "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
        headers.set("Cache-Control", "no-store");
        // A browser would hold the dashboard's request for a prompt, and the page would take that for no answer.
        Headers asked = exchange.getRequestHeaders();
        boolean dashboardRefused = asked.containsKey("X-Requested-With") && asked.containsKey("Authorization");
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED && !dashboardRefused) {
            headers.set("WWW-Authenticate", "Basic realm=\"safca\", charset=\"UTF-8\"");
        } else if (status == HttpURLConnection.HTTP_BAD_METHOD) {
            headers.set("Allow", "GET, POST");
        }
        if (exchange.getRequestMethod().equalsIgnoreCase("HEAD")) {
            // Given a length here, the JDK writes a warning to the application's log.
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        ResponseStream out = new ResponseStream(exchange, status);
        body.writeTo(out);
        out.finish();
        // Closing on a body that was refused unread resets the connection, and the client would lose the answer.
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    }
}
