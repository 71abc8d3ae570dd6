package io.safca.instrument.server.httpserver;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.safca.bridge.ServerHooks;
import java.io.IOException;
import java.util.ListIterator;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Around {@code Filter.Chain.doFilter} of the JDK's server. Each filter calls that too, on any thread that it likes, so
 * only the first call on the server's outer chain counts. The agent's own listener runs on no pool, and so counts for nothing.
 */
final class HttpServerAdvice {
    private static final String END_OF_OUTER_CHAIN = "sun.net.httpserver.ServerImpl$Exchange$LinkHandler";

    /** Of a refused request's body, as in Tomcat. The server itself would drop the connection unannounced after 64 KiB. */
    private static final int MOST_DISCARDED = 2 << 20;

    private HttpServerAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began` and `lost`.
    static boolean enter(
            @Advice.FieldValue("iter") ListIterator<?> filters,
            @Advice.FieldValue("handler") HttpHandler end,
            @Advice.Argument(0) HttpExchange exchange,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Local("lost") @Nullable Throwable lost) {
        if (!end.getClass().getName().equals(END_OF_OUTER_CHAIN) || filters.hasPrevious()) {
            return false;
        }
        admitted = ServerHooks.begins(
                "HttpServer",
                exchange.getRequestMethod(),
                exchange.getRequestURI().getRawPath(),
                /* holdable= */ true);
        began = true;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        try {
            byte[] buffer = new byte[1024];
            int read = 0;
            for (int discarded = 0; read >= 0 && discarded < MOST_DISCARDED; discarded += read) {
                read = exchange.getRequestBody().read(buffer);
            }
            if (read >= 0) {
                exchange.getResponseHeaders().set("Connection", "close");
            }
            exchange.getResponseHeaders().set("Retry-After", ServerHooks.RETRY_AFTER);
            exchange.sendResponseHeaders(ServerHooks.REFUSED, -1);
            exchange.close();
        } catch (IOException e) {
            lost = e; // The client has gone. The server forgets its connection only if it sees this thrown.
        }
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    @SuppressWarnings("UnusedVariable") // The woven method throws `thrown`.
    static void exit(
            @Advice.Argument(0) HttpExchange exchange,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Local("lost") @Nullable Throwable lost,
            @Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
        if (lost != null) {
            thrown = lost;
        }
        if (began) {
            int status = 0;
            boolean committed = false;
            try {
                status = exchange.getResponseCode();
                committed = true;
            } finally {
                ServerHooks.ends(admitted, status, committed, thrown);
            }
        }
    }
}
