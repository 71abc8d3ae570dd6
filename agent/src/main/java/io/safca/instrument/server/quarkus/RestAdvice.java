package io.safca.instrument.server.quarkus;

import io.safca.bridge.ServerHooks;
import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import net.bytebuddy.asm.Advice;
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jspecify.annotations.Nullable;

/**
 * Around the chain of handlers of Quarkus REST. That begins on an event loop, and goes on on a worker or a virtual thread if the endpoint
 * blocks. It also runs again after each suspension, and in the REST client.
 */
final class RestAdvice {
    /** Quarkus keeps properties with this prefix from the application. */
    private static final String PASSED = "$RR$safca";

    private RestAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `response`.
    static boolean enter(
            @Advice.This Object chain,
            @Advice.Local("response") @Nullable HttpServerResponse response,
            @Advice.Local("request") @Nullable Object admitted) {
        if (Context.isOnEventLoopThread() || !chain.getClass().getName().endsWith("ResteasyReactiveRequestContext")) {
            return false;
        }
        ResteasyReactiveRequestContext context = (ResteasyReactiveRequestContext) chain;
        HttpServerRequest request = context.serverRequest().unwrap(HttpServerRequest.class);
        HttpServerResponse answer = request.response();
        boolean again = context.getProperty(PASSED) != null || context.getEndpointInstance() != null;
        context.setProperty(PASSED, true);
        admitted = ServerHooks.begins(
                "Quarkus",
                request.method().name(),
                again ? null : request.path(),
                !ServerHooks.isUpgrade(request.getHeader("Upgrade")));
        response = answer;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        try {
            var unused = answer.setStatusCode(ServerHooks.REFUSED)
                    .putHeader("Retry-After", ServerHooks.RETRY_AFTER)
                    .end();
            request.resume();
        } catch (IllegalStateException e) {
            // As in VertxAdvice.
        }
        context.close();
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Local("response") @Nullable HttpServerResponse response,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (response != null) {
            ServerHooks.ends(admitted, response.getStatusCode(), response.headWritten(), thrown);
        }
    }
}
