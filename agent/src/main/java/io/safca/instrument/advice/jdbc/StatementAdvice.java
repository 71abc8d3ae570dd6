package io.safca.instrument.advice.jdbc;

import io.safca.bridge.JdbcHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Around the methods that execute a statement. */
final class StatementAdvice {
    private StatementAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable String enter(
            @Advice.This Object statement, @Advice.Argument(value = 0, optional = true) @Nullable String sql) {
        return JdbcHooks.executes(statement, sql);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Enter @Nullable String outer) {
        JdbcHooks.executed(outer);
    }
}
