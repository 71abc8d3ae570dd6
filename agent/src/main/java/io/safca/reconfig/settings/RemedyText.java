package io.safca.reconfig.settings;

import io.safca.pool.Pool;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Kind;
import io.safca.thread.Privileged;
import org.jspecify.annotations.Nullable;

/** What an operator can type to let the agent help a pool that it holds back from. */
public final class RemedyText {
    private RemedyText() {}

    /** Null unless the pool's kind is all that keeps the agent from it, or that and the mode. */
    public static @Nullable String toInclude(Pool pool, EffectiveSettings effective) {
        if (pool.shape().kind() != Kind.ORDINARY || effective.wouldBeManaged() || effective.excluded()) {
            return null;
        }
        String name = pool.name().toString();
        String option = "start the agent with include=" + pool.name().stem();
        return "if more than " + pool.shape().size() + " of its tasks may safely run at once, "
                + (effective.settings().mode() == Mode.MANAGE
                        ? option + ", or run now: safca set " + pid() + " " + name + ":mode=manage"
                        : option + ",mode=manage");
    }

    public static String toLiftLimit(Pool pool) {
        return "safca lift " + pid() + " " + pool.name();
    }

    private static long pid() {
        return Privileged.get(() -> ProcessHandle.current().pid());
    }
}
