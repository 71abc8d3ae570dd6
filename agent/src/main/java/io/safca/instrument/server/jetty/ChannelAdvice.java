package io.safca.instrument.server.jetty;

import io.safca.bridge.ServerHooks;
import net.bytebuddy.asm.Advice;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;

/**
 * Around {@code Server.handle(HttpChannel)}, the root of the handlers in Jetty 9.4 to 11. An asynchronous redispatch takes another way.
 * Jetty 12, which the agent is compiled against, has given these classes' names to other types, so the advice uses stand-ins.
 */
final class ChannelAdvice {
    private ChannelAdvice() {}

    abstract static class HttpChannel {
        abstract Request getRequest();

        abstract Response getResponse();
    }

    abstract static class Request {
        abstract @Nullable String getMethod();

        abstract @Nullable String getRequestURI();

        abstract @Nullable String getHeader(String name);

        abstract void setHandled(boolean handled);
    }

    abstract static class Response {
        abstract int getStatus();

        abstract void setStatus(int status);

        abstract void setHeader(String name, String value);

        abstract boolean isCommitted();
    }

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began`.
    static boolean enter(
            @Advice.Argument(0) Object channel,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
        Request request = ((HttpChannel) channel).getRequest();
        boolean holdable = !Invocable.isNonBlockingInvocation() && !ServerHooks.isUpgrade(request.getHeader("Upgrade"));
        admitted = ServerHooks.begins("Jetty", request.getMethod(), request.getRequestURI(), holdable);
        began = true;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        Response response = ((HttpChannel) channel).getResponse();
        response.setStatus(ServerHooks.REFUSED);
        response.setHeader("Retry-After", ServerHooks.RETRY_AFTER);
        request.setHandled(true);
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Argument(0) Object channel,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            int status = 0;
            boolean committed = false;
            try {
                Response response = ((HttpChannel) channel).getResponse();
                status = response.getStatus();
                committed = response.isCommitted();
            } finally {
                ServerHooks.ends(admitted, status, committed, thrown);
            }
        }
    }
}
