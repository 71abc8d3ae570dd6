package io.safca.instrument.server.dubbo;

import io.safca.bridge.ServerHooks;
import java.net.HttpURLConnection;
import net.bytebuddy.asm.Advice;
import org.apache.dubbo.remoting.RemotingException;
import org.apache.dubbo.remoting.exchange.ExchangeChannel;
import org.apache.dubbo.remoting.exchange.Request;
import org.apache.dubbo.remoting.exchange.Response;
import org.apache.dubbo.rpc.Invocation;
import org.jspecify.annotations.Nullable;

/** Around the handling of a request in the protocol {@code dubbo}, before its filters. One that expects no answer does not come here. */
final class ExchangeAdvice {
    private ExchangeAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("UnusedVariable") // The exit reads `began`.
    static boolean enter(
            @Advice.Argument(0) ExchangeChannel channel,
            @Advice.Argument(1) Request request,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
        if (request.isBroken() || !(request.getData() instanceof Invocation call)) {
            return false;
        }
        admitted = ServerHooks.callBegins(
                "Dubbo", call.getAttachment("path") + "/" + call.getMethodName(), /* holdable= */ true);
        began = true;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        Response refusal = new Response(request.getId(), request.getVersion());
        refusal.setStatus(Response.SERVER_THREADPOOL_EXHAUSTED_ERROR);
        refusal.setErrorMessage(ServerHooks.LATE);
        try {
            channel.send(refusal);
        } catch (RemotingException e) {
            // The caller has gone.
        }
        return true;
    }

    /** A call that never reaches a service has found no route. */
    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            ServerHooks.ends(admitted, HttpURLConnection.HTTP_NOT_FOUND, /* committed= */ true, thrown);
        }
    }
}
