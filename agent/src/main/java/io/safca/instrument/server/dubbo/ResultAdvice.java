package io.safca.instrument.server.dubbo;

import io.safca.bridge.ServerHooks;
import java.net.HttpURLConnection;
import java.util.concurrent.CompletableFuture;
import net.bytebuddy.asm.Advice;
import org.apache.dubbo.rpc.AppResponse;
import org.apache.dubbo.rpc.AsyncRpcResult;
import org.apache.dubbo.rpc.Result;
import org.jspecify.annotations.Nullable;

/** After a service's method, in any protocol. Dubbo turns what that throws into a result. */
final class ResultAdvice {
    private ResultAdvice() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Return @Nullable Result result, @Advice.Thrown @Nullable Throwable thrown) {
        boolean failed = thrown != null;
        if (result instanceof AsyncRpcResult later) {
            CompletableFuture<AppResponse> response = later.getResponseFuture();
            failed = response.isCompletedExceptionally()
                    || (response.isDone() && response.join().hasException());
        }
        ServerHooks.answers(failed ? HttpURLConnection.HTTP_INTERNAL_ERROR : HttpURLConnection.HTTP_OK);
    }
}
