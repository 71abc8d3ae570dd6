package io.safca.instrument.advice.jdbc;

import io.safca.bridge.JdbcHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Around {@code getConnection}. The application gets the source's own connection, or its own exception. */
final class DataSourceAdvice {
    private DataSourceAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Object enter(@Advice.This Object source) {
        return JdbcHooks.requested(source);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.This Object source,
            @Advice.Enter @Nullable Object request,
            @Advice.Return @Nullable Object connection) {
        JdbcHooks.answered(source, request, connection);
    }
}
