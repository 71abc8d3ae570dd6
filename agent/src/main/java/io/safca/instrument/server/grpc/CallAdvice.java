package io.safca.instrument.server.grpc;

import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.safca.bridge.ServerHooks;
import java.net.HttpURLConnection;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Around the events of a call that reach its service. A call with one request is a request from {@code halfClosed} on, when that has come.
 * Its start is an earlier task, and a permit cannot outlast a task. A client's stream is never held or refused.
 */
final class CallAdvice {
    private CallAdvice() {}

    /** gRPC itself keeps a call from its service if that is cancelled, before or while it is held. */
    @Advice.OnMethodEnter(suppress = Throwable.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began`.
    static void enter(
            @Advice.Origin("#m") String event,
            @Advice.FieldValue("call") Object serverCall,
            @Advice.FieldValue("context") Context.CancellableContext context,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
        ServerCall<?, ?> call = (ServerCall<?, ?>) serverCall;
        MethodDescriptor<?, ?> method = call.getMethodDescriptor();
        boolean oneRequest = method.getType().clientSendsOneMessage();
        if (call.isCancelled() || (oneRequest && !event.equals("halfClosed"))) {
            return;
        }
        admitted = ServerHooks.callBegins("gRPC", oneRequest ? method.getFullMethodName() : null, /* holdable= */ true);
        began = true;
        if (ServerHooks.isRefused(admitted)) {
            Status refusal = Status.UNAVAILABLE.withDescription(ServerHooks.LATE);
            try {
                call.close(refusal, new Metadata());
            } finally {
                context.cancel(refusal.asException());
            }
        } else if (call.isCancelled()) {
            ServerHooks.answers(HttpURLConnection.HTTP_CLIENT_TIMEOUT);
        }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            ServerHooks.ends(admitted, 0, /* committed= */ false, thrown);
        }
    }
}
