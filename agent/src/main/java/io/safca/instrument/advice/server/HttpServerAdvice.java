package io.safca.instrument.advice.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.safca.bridge.ServerHooks;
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

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static boolean enter(
            @Advice.FieldValue("iter") ListIterator<?> filters, @Advice.FieldValue("handler") HttpHandler end) {
        if (!end.getClass().getName().equals(END_OF_OUTER_CHAIN) || filters.hasPrevious()) {
            return false;
        }
        ServerHooks.begins("HttpServer");
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter boolean began,
            @Advice.Argument(0) HttpExchange exchange,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            ServerHooks.ends(exchange.getResponseCode(), /* committed= */ true, thrown);
        }
    }
}
