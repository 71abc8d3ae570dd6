package io.safca.reconfig.settings;

import io.safca.pool.Pool;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.thread.Privileged;
import org.jspecify.annotations.Nullable;

/** What an operator can type to let the agent help a pool that it holds back from. */
public final class RemedyText {
    private RemedyText() {}

    /** Whether including the pool would help with that trouble, and is all that it takes, or that and the mode. */
    public static boolean canInclude(Pool pool, EffectiveSettings effective, Verdict trouble) {
        boolean helps = pool.shape().onlyGetsReplacements()
                ? trouble == Verdict.FAULTY
                : pool.shape().kind() == Kind.ORDINARY;
        return helps && !effective.wouldBeManaged() && !effective.excluded();
    }

    /** Null unless {@link #canInclude}. */
    public static @Nullable String toInclude(Pool pool, EffectiveSettings effective, Verdict trouble) {
        if (!canInclude(pool, effective, trouble)) {
            return null;
        }
        return "if more than " + pool.shape().size() + " of its tasks may safely run at once, "
                + (effective.settings().mode() == Mode.MANAGE ? optionOrCommand(pool) : option(pool) + ",mode=manage");
    }

    /** For a pool that it {@link #canInclude}. */
    public static String toFollowDeadline(Pool pool) {
        return "if its tasks may safely run out of order, " + optionOrCommand(pool)
                + " (with ceiling=1x, it keeps its size)";
    }

    private static String optionOrCommand(Pool pool) {
        return option(pool) + ", or run now: safca set " + pid() + " " + pool.name() + ":mode=manage";
    }

    private static String option(Pool pool) {
        return "start the agent with include=" + pool.name().stem();
    }

    public static String toLiftLimit(Pool pool) {
        return "safca lift " + pid() + " " + pool.name();
    }

    private static long pid() {
        return Privileged.get(() -> ProcessHandle.current().pid());
    }
}
