package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.supervise.diagnose.Finding;
import io.safca.console.fleet.supervise.diagnose.TierDiagnosis;
import io.safca.console.fleet.supervise.diagnose.VoteCount;
import io.safca.console.fleet.supervise.plan.Action.Kind;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import java.util.Collections;
import java.util.List;

/** Adds a node while most are overloaded or there are too few, and removes one after a quiet period with a load that has fallen. */
final class SizingRules {
    private final SupervisorSettings settings;
    private final NodeHistory history;
    private final TierState tier;
    private final LoadTrend load;
    private long quietSince = TierState.NEVER;
    private int roundsOverloaded;
    private int roundsFew;

    SizingRules(SupervisorSettings settings, NodeHistory history, TierState tier, LoadTrend load) {
        this.settings = settings;
        this.history = history;
        this.tier = tier;
        this.load = load;
    }

    /** In every round, before any action of it begins. */
    void count(TierDiagnosis round) {
        roundsOverloaded = round.blamesTheNodes() && round.votes().majorityForAdding() ? roundsOverloaded + 1 : 0;
        roundsFew = tier.size() < settings.limits().min() ? roundsFew + 1 : 0;
        if (quietSince == TierState.NEVER || !round.votes().allWell() || round.slaBroken()) {
            quietSince = round.millis();
        }
    }

    void actionEnded(long millis) {
        quietSince = millis;
    }

    void grow(VoteCount votes, RoundPlan plan) {
        String reason;
        boolean few = roundsFew >= settings.timing().persist();
        if (few) {
            reason = "there are " + tier.size() + " nodes, and the min is "
                    + settings.limits().min();
        } else if (roundsOverloaded >= settings.timing().persist()) {
            reason = votes.share(votes.forAdding()) + (votes.applicationErrs() ? " and the application probe" : "")
                    + " suggest addWorkers";
        } else {
            return;
        }
        // Overload waits for no restart to settle, or a node that keeps failing would keep the fleet from growing.
        if (!(few ? tier.idle() : tier.idleSinceAdding())) {
            plan.hold(reason + ", but the last action must settle first");
        } else if (tier.size() >= settings.limits().max()) {
            plan.hold(reason + ", but the max is " + settings.limits().max());
        } else {
            plan.begin(Kind.ADD, null, List.of(ActionStep.ADD), reason);
        }
    }

    void shrink(TierDiagnosis round, RoundPlan plan) {
        long quiet = round.millis() - quietSince;
        if (quiet >= settings.timing().quiet().toMillis()
                && tier.idle()
                && tier.size() > settings.limits().min()
                && load.fits(tier.size() - 1)) {
            Finding oldest = Collections.min(round.votes().findings(), history.oldestFirst());
            String reason = "all has been well for " + quiet / 1000 + " s, and the load is down to "
                    + Math.round(load.rate()) + " requests a second; it is the oldest node";
            plan.begin(Kind.REMOVE, oldest.node().member(), List.of(ActionStep.DRAIN, ActionStep.REMOVE), reason);
        }
    }
}
