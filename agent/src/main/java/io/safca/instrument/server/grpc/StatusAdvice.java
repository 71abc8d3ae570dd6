package io.safca.instrument.server.grpc;

import io.grpc.Status;
import io.safca.bridge.ServerHooks;
import net.bytebuddy.asm.Advice;

/** Before {@code ServerCall.close}. A status that is the caller's fault, such as {@code NOT_FOUND}, is no failure. */
final class StatusAdvice {
    private StatusAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Advice.Argument(0) Status status) {
        ServerHooks.answers(
                switch (status.getCode().name()) {
                    case "UNKNOWN", "INTERNAL", "DATA_LOSS", "UNAVAILABLE", "DEADLINE_EXCEEDED" -> 500;
                    case "RESOURCE_EXHAUSTED" -> 429;
                    case "ABORTED" -> 409;
                    default -> 200;
                });
    }
}
