package io.safca.instrument.server.vertx;

import io.safca.bridge.ServerHooks;
import io.vertx.core.Context;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Around a method that has a request or its {@code RoutingContext} among its arguments, where that runs on a worker. Quarkus runs some such
 * methods too. A verticle on virtual threads is left out, since holding one of its requests would stop it as it would an event loop.
 */
public final class VertxAdvice {
    private VertxAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `response`.
    static boolean enter(
            @Advice.Origin("#t") String type,
            @Advice.AllArguments Object[] arguments,
            @Advice.Local("response") @Nullable HttpServerResponse response,
            @Advice.Local("request") @Nullable Object admitted) {
        if (!Context.isOnWorkerThread()) {
            return false;
        }
        HttpServerRequest request = null;
        Promise<?> done = null;
        for (Object argument : arguments) {
            if (argument instanceof HttpServerRequest own) {
                request = own;
            } else if (argument instanceof Promise<?> promise) {
                done = promise;
            } else if (argument instanceof RoutingContext routing) {
                request = routing.request();
            }
        }
        if (request == null) {
            return false;
        }
        HttpServerResponse answer = request.response();
        admitted = ServerHooks.begins(
                type.startsWith("io.quarkus.") ? "Quarkus" : "Vert.x",
                request.method().name(),
                answer.headWritten() ? null : request.path(),
                !ServerHooks.isUpgrade(request.getHeader("Upgrade")));
        response = answer;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        try {
            var unused = answer.setStatusCode(ServerHooks.REFUSED)
                    .putHeader("Retry-After", ServerHooks.RETRY_AFTER)
                    .end();
            request.resume(); // Its body must be read before the connection's next request can be.
        } catch (IllegalStateException e) {
            // A timeout has answered it, or it has no more to be read.
        }
        if (done != null) {
            done.complete();
        }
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
