package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.supervise.diagnose.TierDiagnosis;
import io.safca.console.fleet.supervise.plan.Action.Kind;
import io.safca.console.fleet.supervise.settings.ActionStep;
import java.util.List;

/** Restarts the balancer when users keep suffering although every node is well. */
final class BalancerRule {
    private final TierState tier;
    private final int persist;
    private long nodeTroubleAt = TierState.NEVER;
    private int roundsUnexplained;

    BalancerRule(TierState tier, int persist) {
        this.tier = tier;
        this.persist = persist;
    }

    /** In every round, before any action of it begins. */
    void count(TierDiagnosis round) {
        boolean allWell = round.votes().allWell();
        nodeTroubleAt = allWell ? nodeTroubleAt : round.millis();
        roundsUnexplained =
                round.slaBroken() && allWell && tier.settled(nodeTroubleAt) && tier.idle() ? roundsUnexplained + 1 : 0;
    }

    void apply(RoundPlan plan) {
        if (roundsUnexplained >= persist && tier.idle()) {
            String reason = "the SLA has been broken for " + roundsUnexplained + " rounds, while every node is well";
            plan.begin(Kind.RESTART_BALANCER, null, List.of(ActionStep.RESTART_BALANCER), reason);
        }
    }
}
