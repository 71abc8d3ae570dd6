package io.safca.instrument.advice.server;

import io.safca.bridge.ServerHooks;
import net.bytebuddy.asm.Advice;
import org.eclipse.jetty.server.Response;
import org.jspecify.annotations.Nullable;

/** Around {@code Server.handle}, the root of the handlers. Jetty recycles the response only after it has returned. */
final class JettyAdvice {
    private JettyAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter() {
        ServerHooks.begins("Jetty");
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Argument(1) Response response, @Advice.Thrown @Nullable Throwable thrown) {
        ServerHooks.ends(response.getStatus(), response.isCommitted(), thrown);
    }
}
