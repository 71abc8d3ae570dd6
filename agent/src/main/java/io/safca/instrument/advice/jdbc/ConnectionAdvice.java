package io.safca.instrument.advice.jdbc;

import io.safca.bridge.JdbcHooks;
import net.bytebuddy.asm.Advice;

/** After {@code close}, when the connection is back with its source. */
final class ConnectionAdvice {
    private ConnectionAdvice() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.This Object connection) {
        JdbcHooks.closed(connection);
    }
}
