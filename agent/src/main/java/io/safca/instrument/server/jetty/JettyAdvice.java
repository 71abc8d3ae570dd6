package io.safca.instrument.server.jetty;

import io.safca.bridge.ServerHooks;
import net.bytebuddy.asm.Advice;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;

/** Around {@code Server.handle}, the root of the handlers from Jetty 12 on. Jetty recycles the response only after it has returned. */
final class JettyAdvice {
    private JettyAdvice() {}

    /** A handler that says it never blocks is run by the selector itself. */
    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began`.
    static boolean enter(
            @Advice.This Server server,
            @Advice.Argument(0) Request request,
            @Advice.Argument(1) Response response,
            @Advice.Argument(2) Callback callback,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
        boolean holdable = server.getInvocationType() == Invocable.InvocationType.BLOCKING
                && !Invocable.isNonBlockingInvocation()
                && !ServerHooks.isUpgrade(request.getHeaders().get("Upgrade"));
        admitted = ServerHooks.begins(
                "Jetty", request.getMethod(), request.getHttpURI().getPath(), holdable);
        began = true;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        response.setStatus(ServerHooks.REFUSED);
        response.getHeaders().put("Retry-After", ServerHooks.RETRY_AFTER);
        callback.succeeded();
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter boolean refused,
            @Advice.Return(readOnly = false) boolean handled,
            @Advice.Argument(1) Response response,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            int status = 0;
            boolean committed = false;
            try {
                handled |= refused;
                status = response.getStatus();
                committed = response.isCommitted();
            } finally {
                ServerHooks.ends(admitted, status, committed, thrown);
            }
        }
    }
}
