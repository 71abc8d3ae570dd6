package io.safca.instrument.advice.jdbc;

import io.safca.bridge.JdbcHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** After {@code prepareStatement} and {@code prepareCall}, since a prepared statement cannot be asked for its text. */
final class PrepareAdvice {
    private PrepareAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.Argument(0) @Nullable String sql, @Advice.Return @Nullable Object statement) {
        if (sql != null && statement != null) {
            JdbcHooks.prepared(statement, sql);
        }
    }
}
