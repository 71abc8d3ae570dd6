package io.safca.instrument.server.grpc;

import io.grpc.Context;
import io.grpc.Status;
import io.safca.bridge.ServerHooks;
import net.bytebuddy.asm.Advice;

/**
 * Before a call's last event. Its interceptors have not seen a refused call being closed, and some free what they hold only then or when it
 * is cancelled. So they are told that it was cancelled, and not that it is complete.
 */
final class RefusedCallAdvice {
    private RefusedCallAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    @SuppressWarnings("UnusedVariable") // The woven method reads `status`.
    static void enter(
            @Advice.Argument(value = 0, readOnly = false) Status status,
            @Advice.FieldValue("context") Context.CancellableContext context) {
        Throwable cause = context.cancellationCause();
        if (cause != null && ServerHooks.LATE.equals(Status.fromThrowable(cause).getDescription())) {
            status = Status.CANCELLED;
        }
    }
}
