package io.safca.instrument.server.dubbo;

import io.safca.bridge.ServerHooks;
import net.bytebuddy.asm.Advice;
import org.apache.dubbo.common.stream.StreamObserver;
import org.apache.dubbo.remoting.http12.ServerHttpChannelObserver;
import org.apache.dubbo.remoting.http12.exception.HttpStatusException;
import org.apache.dubbo.rpc.RpcInvocation;
import org.apache.dubbo.rpc.TriRpcStatus;
import org.jspecify.annotations.Nullable;

/** Around the invocation of a call in the protocol {@code tri}, before its filters. A client's stream is never held or refused. */
final class TripleAdvice {
    private TripleAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began`.
    static boolean enter(
            @Advice.This Object listener,
            @Advice.FieldValue("invocation") RpcInvocation call,
            @Advice.FieldValue("responseObserver") Object response,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
        boolean clientStreams = listener.getClass().getName().endsWith(".BiStreamServerCallListener");
        admitted = ServerHooks.callBegins("Dubbo", call.getServiceName() + "/" + call.getMethodName(), !clientStreams);
        began = true;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        Object refusal; // Given a narrower type, the verifier would load a class that older versions lack.
        if (listener.getClass().getName().contains(".h12.")) {
            // From 3.3 on, it would otherwise be sent as the service's own exception. gRPC's callers get UNAVAILABLE.
            ((ServerHttpChannelObserver<?>) response).setExceptionCustomizer(null);
            refusal = new HttpStatusException(ServerHooks.REFUSED, ServerHooks.LATE);
        } else {
            refusal = TriRpcStatus.UNAVAILABLE.withDescription(ServerHooks.LATE).asException();
        }
        ((StreamObserver<?>) response).onError((Throwable) refusal);
        return true;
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
