package io.safca.instrument.advice.server;

import io.safca.bridge.ServerHooks;
import io.undertow.server.HttpServerExchange;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Around {@code Connectors.executeRootHandler}. That runs on an I/O thread first, and again wherever a handler is
 * dispatched to, which may be an executor of the application's. Only the task threads of the exchange's own worker count.
 * The worker does not show its executor, but it names those threads: {@code XNIO-1-task-1}, {@code default task-1}.
 */
final class UndertowAdvice {
    private UndertowAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static boolean enter(@Advice.Argument(1) HttpServerExchange exchange) {
        String worker = exchange.getConnection().getWorker().getName();
        String thread = Thread.currentThread().getName();
        if (!thread.startsWith(worker) || !thread.startsWith("task-", worker.length() + 1)) {
            return false;
        }
        ServerHooks.begins("Undertow");
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter boolean began,
            @Advice.Argument(1) HttpServerExchange exchange,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            ServerHooks.ends(exchange.getStatusCode(), exchange.isResponseStarted(), thrown);
        }
    }
}
