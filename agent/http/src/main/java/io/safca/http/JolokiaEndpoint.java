package io.safca.http;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jolokia.json.JSONStructure;
import org.jolokia.jvmagent.ParsedUri;
import org.jolokia.server.core.http.HttpRequestHandler;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaRequestFactory;
import org.jolokia.server.core.util.RequestType;
import org.slf4j.Logger;

/**
 * Jolokia's protocol, without Jolokia's server: that one leaves {@code POST /jolokia/config} open to anybody, serves
 * JSONP and grants CORS to every site.
 */
final class JolokiaEndpoint {

    /** An answer repeats its request, and is written by recursion when it is too late for a refusal. */
    private static final int DEEPEST = 100;

    private static final HttpReply TOO_DEEP =
            HttpReply.refusal(HTTP_BAD_REQUEST, "Bad request: it is nested too deeply");

    private final Jolokia jolokia;

    JolokiaEndpoint(Logger log) {
        jolokia = new Jolokia(log);
    }

    HttpReply answer(HttpExchange exchange, byte[] body, AnswerBudget budget) {
        HttpRequestHandler handler = jolokia.handler(budget);
        try {
            ParsedUri uri = new ParsedUri(exchange.getRequestURI(), Jolokia.PATH);
            Map<String, String[]> parameters = uri.getParameterMap();
            if (parameters.containsKey("callback")) {
                return HttpReply.refusal(HTTP_FORBIDDEN, "JSONP is refused: leave out the callback parameter");
            }
            if (exchange.getRequestMethod().equals("POST")) {
                return reply(
                        handler.handlePostRequest(uri.toString(), new ByteArrayInputStream(body), "UTF-8", parameters),
                        budget);
            }
            if (RequestFilter.isOfUnknownSite(exchange.getRequestHeaders()) && changesSomething(handler, uri)) {
                return HttpReply.refusal(
                        HTTP_FORBIDDEN, "A browser's write or exec might come from another site: use POST");
            }
            return reply(handler.handleGetRequest(uri.toString(), uri.getPathInfo(), parameters), budget);
        } catch (BadRequestException | EmptyResponseException | IOException | RuntimeException e) {
            // Jolokia reports an MBean's failure inside its answer. What it throws is about the request.
            return HttpReply.refusal(HTTP_BAD_REQUEST, "Bad request: " + e.getMessage());
        } catch (StackOverflowError e) {
            return TOO_DEEP;
        }
    }

    private static boolean changesSomething(HttpRequestHandler handler, ParsedUri uri) throws BadRequestException {
        RequestType type = JolokiaRequestFactory.createGetRequest(
                        uri.getPathInfo(), handler.getProcessingParameter(uri.getParameterMap()))
                .getType();
        return type == RequestType.WRITE || type == RequestType.EXEC;
    }

    private static boolean isDeeperThan(int levels, Object json) {
        Collection<?> parts = json instanceof Map<?, ?> object
                ? object.values()
                : json instanceof Collection<?> array ? array : List.of();
        return levels == 0 || parts.stream().anyMatch(part -> isDeeperThan(levels - 1, part));
    }

    private static HttpReply reply(JSONStructure json, AnswerBudget budget) {
        budget.requireNotRefused();
        if (isDeeperThan(DEEPEST, json)) {
            return TOO_DEEP;
        }
        return new HttpReply(HTTP_OK, "application/json", out -> {
            Writer text = new EscapeRepair(new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
            json.writeJSONString(text);
            text.flush();
        });
    }
}
