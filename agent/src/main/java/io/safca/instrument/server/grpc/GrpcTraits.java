package io.safca.instrument.server.grpc;

import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** gRPC runs each call as a series of tasks, one at a time, on the application's executor or on a cached pool of its own. */
public final class GrpcTraits implements ServerTraits {
    private static final String SERVER = "io.grpc.internal.ServerImpl$";
    private static final String CALL = "io.grpc.internal.ServerCallImpl";
    private static final String LISTENER = CALL + "$ServerStreamListenerImpl";

    @Override
    public List<Hook> hooksOf(String className) {
        return switch (className) {
            case LISTENER ->
                List.of(
                        new Hook(CallAdvice.class, "halfClosed()V", "messagesAvailable(L"),
                        new Hook(RefusedCallAdvice.class, "closed(Lio/grpc/Status;)"));
            case CALL -> List.of(new Hook(StatusAdvice.class, "close(Lio/grpc/Status;Lio/grpc/Metadata;)"));
            default -> List.of();
        };
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return stackClasses.contains(LISTENER) && !hasTransport(stackClasses);
    }

    /** With a direct executor, a call runs on an event loop or, in process, on its caller's thread. Either may be a pool's worker. */
    @Override
    public boolean dispatchedToCurrentThread() {
        return !hasTransport(ServerTraits.stackOf(Thread.currentThread()));
    }

    /** These classes pass a transport's events to the executor. */
    private static boolean hasTransport(List<String> stackClasses) {
        return stackClasses.contains(SERVER + "JumpToApplicationThreadServerStreamListener")
                || stackClasses.contains(SERVER + "ServerTransportListenerImpl");
    }

    /** The transport submits the first task of the server's pool. With a direct executor, it also runs handlers, whose pools are not that. */
    @Override
    public @Nullable String poolName(@Nullable String stem, Thread witness) {
        if (stem != null) {
            return null;
        }
        List<String> stack = ServerTraits.stackOf(witness);
        boolean servers = witness.equals(Thread.currentThread())
                ? hasTransport(stack)
                        && stack.stream().noneMatch(type -> type.startsWith(CALL) || type.endsWith("HandleServerCall"))
                : isWorker("", "", stack);
        return servers ? "grpc-server" : null;
    }
}
