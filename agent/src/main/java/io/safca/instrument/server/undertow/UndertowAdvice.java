package io.safca.instrument.server.undertow;

import io.safca.bridge.ServerHooks;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.AttachmentKey;
import io.undertow.util.Headers;
import java.util.concurrent.atomic.AtomicReference;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Around {@code Connectors.executeRootHandler}. That runs on an I/O thread first, and again wherever a handler is
 * dispatched to, which may be an executor of the application's. Only the task threads of the exchange's own worker count.
 * The worker does not show its executor, but it names those threads: {@code XNIO-1-task-1}, {@code default task-1}.
 */
final class UndertowAdvice {
    private UndertowAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began`.
    static boolean enter(
            @Advice.Argument(1) HttpServerExchange exchange,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
        String worker = exchange.getConnection().getWorker().getName();
        String thread = Thread.currentThread().getName();
        if (!thread.startsWith(worker) || !thread.startsWith("task-", worker.length() + 1)) {
            return false;
        }
        AtomicReference<@Nullable Object> key = ServerHooks.staticOf(AttachmentKey.class);
        if (key.get() == null) {
            key.compareAndSet(null, AttachmentKey.create(Boolean.class));
        }
        @SuppressWarnings("unchecked") // Only the line above sets it.
        AttachmentKey<Boolean> passed = (AttachmentKey<Boolean>) key.get();
        boolean again = exchange.isResponseStarted() || exchange.getAttachment(passed) != null;
        if (!again) {
            // On the way in, since another thread may have the exchange before this one is back.
            exchange.putAttachment(passed, true);
        }
        admitted = ServerHooks.begins(
                "Undertow",
                exchange.getRequestMethod().toString(),
                again ? null : exchange.getRequestPath(),
                !ServerHooks.isUpgrade(exchange.getRequestHeaders().getFirst(Headers.UPGRADE)));
        began = true;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        exchange.setStatusCode(ServerHooks.REFUSED);
        exchange.getResponseHeaders().put(Headers.RETRY_AFTER, ServerHooks.RETRY_AFTER);
        exchange.endExchange();
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Argument(1) HttpServerExchange exchange,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            int status = 0;
            boolean committed = false;
            try {
                status = exchange.getStatusCode();
                committed = exchange.isResponseStarted();
            } finally {
                ServerHooks.ends(admitted, status, committed, thrown);
            }
        }
    }
}
