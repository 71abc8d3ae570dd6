package io.safca.instrument.advice.server;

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

    private HttpServerAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began`.
    static boolean enter(
            @Advice.FieldValue("iter") ListIterator<?> filters,
            @Advice.FieldValue("handler") HttpHandler end,
            @Advice.Argument(0) HttpExchange exchange,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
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
            exchange.getResponseHeaders().set("Retry-After", ServerHooks.RETRY_AFTER);
            exchange.sendResponseHeaders(ServerHooks.REFUSED, -1);
        } catch (IOException e) { // The client has gone.
        }
        exchange.close();
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Argument(0) HttpExchange exchange,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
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
