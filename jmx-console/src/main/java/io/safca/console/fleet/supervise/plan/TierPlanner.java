package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.supervise.diagnose.Finding;
import io.safca.console.fleet.supervise.diagnose.NodeCondition;
import io.safca.console.fleet.supervise.diagnose.NodeDiagnosis;
import io.safca.console.fleet.supervise.diagnose.ProbeDoubt;
import io.safca.console.fleet.supervise.diagnose.TierDiagnosis;
import io.safca.console.fleet.supervise.diagnose.UsualRunTime;
import io.safca.console.fleet.supervise.diagnose.VoteCount;
import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import java.util.List;
import java.util.Optional;

/**
 * DynAlloc-SR's rules for one tier. Overload hits most nodes together, and a fault hits few: so a majority gets another node,
 * and a minority a restart. It has no clock, thread or connection: the same observations give the same decisions.
 */
public final class TierPlanner {
    private final SupervisorSettings settings;
    private final NodeHistory history;
    private final TierState tier;
    private final LoadTrend load;
    private final UsualRunTime usual;
    private final ProbeDoubt probeDoubt = new ProbeDoubt();
    private final RestartRules restarts;
    private final SizingRules sizing;
    private final BalancerRule balancer;
    private long otherLayerAt = TierState.NEVER;

    public TierPlanner(SupervisorSettings settings) {
        this.settings = settings;
        history = new NodeHistory(settings.timing().grace());
        tier = new TierState(history, settings.timing().settle());
        load = new LoadTrend(settings.timing().quiet());
        usual = new UsualRunTime(settings.timing().round());
        restarts = new RestartRules(settings, history, tier);
        sizing = new SizingRules(settings, history, tier, load);
        balancer = new BalancerRule(tier, settings.timing().persist());
    }

    /** Each action of the decision is under way until {@link #ended}. */
    public RoundDecision decide(Observation seen) {
        history.update(seen);
        tier.update(seen);
        load.add(seen.millis(), seen.traffic(), seen.listed());
        var votes = new VoteCount(diagnoseNodes(seen), seen.application());
        usual.learn(seen.millis(), votes.findings());

        var plan = new RoundPlan(tier);
        TierDiagnosis round = diagnoseTier(seen, votes, plan);
        sizing.count(round);
        balancer.count(round);
        restarts.apply(round, plan);
        if (!round.blind()) {
            sizing.grow(votes, plan);
            balancer.apply(plan);
            sizing.shrink(round, plan);
        }
        return new RoundDecision(votes.findings(), plan.actions, plan.held, load.rate(), load.direction());
    }

    /** One that another supervisor had begun is under way here too. */
    public void resumed(Action action) {
        tier.began(action);
    }

    /** One that failed or was only advised is waited for like one that was done, so that it is not repeated every round. */
    public void ended(Action action, boolean done, long now) {
        tier.ended(action, done, now);
        sizing.actionEnded(now);
    }

    private List<Finding> diagnoseNodes(Observation seen) {
        var diagnosis = new NodeDiagnosis(settings.probes().slow().toMillis(), usual.millis());
        boolean witness = seen.nodes().stream().anyMatch(node -> NodeDiagnosis.serves(node) && node.pool() != null);
        return seen.nodes().stream()
                .map(node -> {
                    Finding finding = diagnosis.of(
                            node,
                            witness,
                            history.wasHeldUp(node.member()),
                            history.slowedByItself(node.member(), diagnosis.slowedByItself(node)));
                    return history.excuse(node.member(), seen.millis())
                            .filter(excuse -> !finding.is(NodeCondition.WELL))
                            .map(excuse -> new Finding(node, NodeCondition.EXCUSED, excuse))
                            .orElse(finding);
                })
                .toList();
    }

    /** Tells the plan if the fault may lie outside the tier. */
    private TierDiagnosis diagnoseTier(Observation seen, VoteCount votes, RoundPlan plan) {
        boolean slaBroken = seen.breaks(settings.sla());
        Optional<String> doubt = probeDoubt.check(seen, votes, slaBroken);
        otherLayerAt = votes.majorityHeldUp() ? seen.millis() : otherLayerAt;
        boolean otherLayer = !tier.settled(otherLayerAt);
        if (doubt.isPresent()) {
            plan.hold(doubt.get());
        } else if (votes.majorityHeldUp()) {
            plan.hold(votes.share(votes.count(NodeCondition.HELD_UP))
                    + " wait for another layer, which no node would mend");
        } else if (otherLayer && !votes.allWell()) {
            plan.hold("the nodes get time to recover from another layer's fault");
        }
        return new TierDiagnosis(seen.millis(), votes, slaBroken, doubt.isPresent(), otherLayer);
    }
}
