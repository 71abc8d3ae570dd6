package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.plan.Action.Kind;
import io.safca.console.fleet.supervise.settings.ActionStep;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rules have chosen so far in one round. An action is under way at once, so that later rules count it. */
final class RoundPlan {
    final List<Action> actions = new ArrayList<>();
    final List<String> held = new ArrayList<>();
    private final TierState tier;

    RoundPlan(TierState tier) {
        this.tier = tier;
    }

    void begin(Kind kind, @Nullable Member node, List<ActionStep> steps, String reason) {
        var action = new Action(kind, node, steps, tier.size(), reason);
        tier.began(action);
        actions.add(action);
    }

    /** Says why something that the findings suggest is not done. */
    void hold(String why) {
        held.add(why);
    }
}
