package io.safca.console.advice;

import io.safca.console.record.PoolHistory;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to do about one pool.
 *
 * @param threads the size that carries its peak with no loan; null if the figures support none
 * @param reasons the grounds for it, and any doubts
 * @param settings keys of a script, with their values
 */
public record PoolAdvice(
        PoolHistory pool,
        Outlook outlook,
        @Nullable Integer threads,
        String headline,
        List<String> reasons,
        Map<String, String> settings) {

    /** With the most pressing first. */
    public enum Outlook {
        AGENT_HELPS,
        AGENT_CANNOT_HELP,
        KEPT_UP,
        TOO_LITTLE_WORK;

        public boolean wasOverloaded() {
            return this == AGENT_HELPS || this == AGENT_CANNOT_HELP;
        }
    }
}
