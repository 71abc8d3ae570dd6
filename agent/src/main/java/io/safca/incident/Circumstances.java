package io.safca.incident;

import io.safca.pool.Pool;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.RemedyText;
import org.jspecify.annotations.Nullable;

/**
 * What the agent was allowed to do for a pool.
 *
 * @param watchedBecause null if the pool was managed
 * @param toManage what an operator can do so that it is; null if it was, or cannot be
 * @param couldRefuse whether a server's hook sees its requests, and does not refuse late ones yet
 * @param serialSchedule whether it runs scheduled jobs on one thread
 * @param obstacle what stopped further loans, other than the ceiling; null if nothing did
 */
record Circumstances(
        @Nullable String watchedBecause,
        @Nullable String toManage,
        boolean couldRefuse,
        boolean serialSchedule,
        int ceiling,
        @Nullable String obstacle) {

    static Circumstances of(Pool pool, EffectiveSettings effective, Verdict verdict) {
        boolean observed =
                effective.settings().mode() != Mode.MANAGE && effective.wouldBeManaged() && !effective.excluded();
        return new Circumstances(
                effective.watchedBecause(),
                observed
                        ? "set mode=manage, with the settings that safca advise gives"
                        : RemedyText.toInclude(pool, effective, verdict),
                pool.requests().admission() != null
                        && !effective.settings().deadline().refusesLate(),
                pool.shape().kind() == Kind.SERIAL && !pool.shape().seesArrivals(),
                effective.ceiling(),
                effective.managed() ? pool.lifecycle().obstacle() : null);
    }
}
