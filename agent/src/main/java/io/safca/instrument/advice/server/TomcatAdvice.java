package io.safca.instrument.advice.server;

import io.safca.bridge.ServerHooks;
import net.bytebuddy.asm.Advice;
import org.apache.coyote.Response;
import org.jspecify.annotations.Nullable;

/**
 * Around {@code CoyoteAdapter.service}, which every protocol calls once for a request, before any valve or filter. An
 * asynchronous redispatch and an upgraded connection take other ways.
 */
final class TomcatAdvice {
    private TomcatAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter() {
        ServerHooks.begins("Tomcat");
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Argument(1) Response response, @Advice.Thrown @Nullable Throwable thrown) {
        ServerHooks.ends(response.getStatus(), response.isCommitted(), thrown);
    }
}
