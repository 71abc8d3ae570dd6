package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.diagnose.Finding;
import io.safca.console.fleet.supervise.diagnose.NodeCondition;
import io.safca.console.fleet.supervise.diagnose.TierDiagnosis;
import io.safca.console.fleet.supervise.diagnose.VoteCount;
import io.safca.console.fleet.supervise.plan.Action.Kind;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.protocol.Text;
import java.util.List;
import java.util.Set;

/** Restarts a node that is broken or stalled at once, and one that has aged or stays in an ailing minority after some rounds. */
record RestartRules(SupervisorSettings settings, NodeHistory history, TierState tier) {
    void apply(TierDiagnosis round, RoundPlan plan) {
        VoteCount votes = round.votes();
        for (Finding finding :
                votes.findings().stream().sorted(history.oldestFirst()).toList()) {
            boolean aged = finding.is(NodeCondition.AGED);
            // Aged nodes can look held up until their agents have found a cause, so only a fault that is seen now
            // counts against them.
            int rounds = history.note(
                    finding,
                    aged
                            ? !round.blind() && !votes.majorityHeldUp()
                            : round.blamesTheNodes() && votes.inMinority(finding));
            if ((finding.is(NodeCondition.BROKEN) && !round.blind())
                    || (finding.is(NodeCondition.STALLED) && round.blamesTheNodes())) {
                restart(plan, finding, true, finding.why());
            } else if (rounds >= settings.timing().persist()) {
                restart(
                        plan,
                        finding,
                        finding.finishesNothing() || votes.count(NodeCondition.WELL) == votes.voters() - 1,
                        (aged
                                        ? "it has been slow by itself"
                                        : "it has been in a minority that suggests " + finding.condition().suggestion)
                                + " for " + Text.count(rounds, "round") + ": " + finding.why());
            }
        }
    }

    /** {@code needless}: it serves nobody, or the others have room, so it leaves the balancer before the replacement starts. */
    private void restart(RoundPlan plan, Finding finding, boolean needless, String reason) {
        Member node = finding.node().member();
        Set<ActionStep> given = settings.commands().keySet();
        boolean replaceable =
                !given.contains(ActionStep.RESTART) || given.containsAll(List.of(ActionStep.ADD, ActionStep.REMOVE));
        // Each command is told the fleet's size, which two actions that remove a node would each get wrong.
        boolean removing =
                history.underWay().stream().anyMatch(action -> action.steps().contains(ActionStep.REMOVE));
        if (history.restarting() >= settings.limits().restartsAtOnce()) {
            plan.hold(node.name() + " waits for its restart: the limit is "
                    + settings.limits().restartsAtOnce() + " at once");
        } else if (removing && given.contains(ActionStep.REMOVE) && !given.contains(ActionStep.RESTART)) {
            plan.hold(node.name() + " waits for its replacement: another node is being removed");
        } else if (replaceable && !removing && tier.size() < settings.limits().max()) {
            List<ActionStep> steps = needless
                    ? List.of(ActionStep.DRAIN, ActionStep.ADD, ActionStep.REMOVE)
                    : List.of(ActionStep.ADD, ActionStep.DRAIN, ActionStep.REMOVE);
            plan.begin(Kind.REPLACE, node, steps, reason);
        } else {
            plan.begin(Kind.RESTART, node, List.of(ActionStep.DRAIN, ActionStep.RESTART), reason);
        }
    }
}
