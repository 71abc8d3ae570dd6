package io.safca.instrument.server.tomcat;

import io.safca.bridge.ServerHooks;
import java.nio.charset.StandardCharsets;
import net.bytebuddy.asm.Advice;
import org.apache.coyote.Request;
import org.apache.coyote.Response;
import org.apache.tomcat.util.buf.ByteChunk;
import org.apache.tomcat.util.buf.MessageBytes;
import org.jspecify.annotations.Nullable;

/**
 * Around {@code CoyoteAdapter.service}, which every protocol calls once for a request, before any valve or filter. An
 * asynchronous redispatch and an upgraded connection take other ways.
 */
final class TomcatAdvice {
    private TomcatAdvice() {}

    /** The path is copied from its bytes, since some versions change its type, and then skip its decoding, if it is asked for its text. */
    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings({"deprecation", "UnusedVariable"}) // Older versions have no getMethod. The exit reads `began`.
    static boolean enter(
            @Advice.Argument(0) Request request,
            @Advice.Argument(1) Response response,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted) {
        MessageBytes uri = request.requestURI();
        ByteChunk bytes = uri.getByteChunk();
        String path = uri.getType() == MessageBytes.T_BYTES
                ? new String(bytes.getBuffer(), bytes.getStart(), bytes.getLength(), StandardCharsets.ISO_8859_1)
                : uri.toString();
        boolean upgrade = ServerHooks.isUpgrade(request.getHeader("upgrade"));
        admitted = ServerHooks.begins("Tomcat", request.method().toString(), path, !upgrade);
        began = true;
        if (!ServerHooks.isRefused(admitted)) {
            return false;
        }
        response.setStatus(ServerHooks.REFUSED);
        response.setHeader("Retry-After", ServerHooks.RETRY_AFTER);
        response.setContentLength(0);
        return true;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Argument(1) Response response,
            @Advice.Local("began") boolean began,
            @Advice.Local("request") @Nullable Object admitted,
            @Advice.Thrown @Nullable Throwable thrown) {
        if (began) {
            int status = 0;
            boolean committed = false;
            try {
                status = response.getStatus();
                committed = response.isCommitted();
            } finally {
                ServerHooks.ends(admitted, status, committed, thrown);
            }
        }
    }
}
