package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.plan.Action.Kind;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * DynAlloc-SR's rules for one tier. Overload hits most nodes together, and a fault hits few: so a majority gets another node,
 * and a minority a restart. It has no clock, thread or connection: the same observations give the same decisions.
 */
public final class TierPlanner {
    private static final long NEVER = Long.MIN_VALUE / 2;

    private final SupervisorSettings settings;
    private final NodeHistory roster;
    private final LoadTrend load;
    private final UsualRunTime usual;

    private long actedAt = NEVER;
    private long addedAt = NEVER;
    private long otherLayerAt = NEVER;
    private long nodeTroubleAt = NEVER;
    private long quietSince = NEVER;
    private int roundsOverloaded;
    private int roundsFew;
    private int roundsUnexplained;
    private boolean probeHasWorked;

    /** The size to which the last addition brings the fleet, since the membership may show it late. */
    private int promised;

    public TierPlanner(SupervisorSettings settings) {
        this.settings = settings;
        roster = new NodeHistory(settings.timing().grace());
        load = new LoadTrend(settings.timing().quiet());
        usual = new UsualRunTime(settings.timing().round());
    }

    /** Each action of the decision is under way until {@link #ended}. */
    public RoundDecision decide(Observation seen) {
        roster.update(seen);
        if (roster.underWay().isEmpty()
                && seen.millis() - addedAt >= settings.timing().settle().toMillis()) {
            promised = 0;
        }
        probeHasWorked |= seen.nodes().stream().anyMatch(node -> node.local().ok());
        load.add(seen.millis(), seen.traffic(), seen.listed());
        var round = new Round(seen, new VoteCount(diagnose(seen), seen.application()));
        usual.learn(seen.millis(), round.tally.findings());
        round.decide();
        return new RoundDecision(round.tally.findings(), round.actions, round.held, load.rate(), load.direction());
    }

    /** One that failed or was only advised is waited for like one that was done, so that it is not repeated every round. */
    public void ended(Action action, boolean done, long now) {
        roster.ended(action, done, now);
        addedAt = action.kind() == Kind.ADD || (done && action.kind() == Kind.REPLACE) ? now : addedAt;
        actedAt = now;
        quietSince = now;
    }

    private List<Finding> diagnose(Observation seen) {
        var diagnosis = new NodeDiagnosis(settings.probes().slow().toMillis(), usual.millis());
        boolean witness = seen.nodes().stream().anyMatch(node -> NodeDiagnosis.serves(node) && node.pool() != null);
        return seen.nodes().stream()
                .map(node -> {
                    Finding finding = diagnosis.of(node, witness, roster.wasHeldUp(node.member()));
                    return roster.excuse(node.member(), seen.millis())
                            .filter(excuse -> !finding.is(NodeCondition.WELL))
                            .map(excuse -> new Finding(node, NodeCondition.EXCUSED, excuse))
                            .orElse(finding);
                })
                .toList();
    }

    private final class Round {
        private final Observation seen;
        private final VoteCount tally;
        private final List<Action> actions = new ArrayList<>();
        private final List<String> held = new ArrayList<>();
        private final int persist = settings.timing().persist();

        Round(Observation seen, VoteCount tally) {
            this.seen = seen;
            this.tally = tally;
        }

        public void decide() {
            boolean slaBroken = seen.breaks(settings.sla());
            Optional<String> doubt = doubt(slaBroken);
            boolean blind = doubt.isPresent();
            otherLayerAt = tally.majorityHeldUp() ? seen.millis() : otherLayerAt;
            nodeTroubleAt = tally.allWell() ? nodeTroubleAt : seen.millis();
            boolean otherLayer = !settled(otherLayerAt);
            roundsOverloaded = !blind && !otherLayer && tally.majorityForAdding() ? roundsOverloaded + 1 : 0;
            roundsFew = size() < settings.limits().min() ? roundsFew + 1 : 0;
            roundsUnexplained =
                    slaBroken && tally.allWell() && settled(nodeTroubleAt) && idle() ? roundsUnexplained + 1 : 0;
            if (quietSince == NEVER || !tally.allWell() || slaBroken) {
                quietSince = seen.millis();
            }
            if (blind) {
                held.add(doubt.get());
            } else if (tally.majorityHeldUp()) {
                held.add(tally.share(tally.count(NodeCondition.HELD_UP))
                        + " wait for another layer, which no node would mend");
            } else if (otherLayer && !tally.allWell()) {
                held.add("the nodes get time to recover from another layer's fault");
            }
            restartTheSick(blind, otherLayer);
            if (!blind) {
                grow();
                restartTheBalancer();
                shrink();
            }
        }

        /** Why the probes may be wrong about the whole fleet, if they may. */
        private Optional<String> doubt(boolean slaBroken) {
            if (slaBroken && seen.heardTheBalancer()) {
                return Optional.empty();
            }
            if (tally.majoritySilent()) {
                return Optional.of(
                        "most nodes are silent, but nothing shows that users suffer: the fault may be in this network");
            }
            boolean doubtful = tally.count(NodeCondition.BROKEN) > 0
                    && seen.nodes().stream().noneMatch(node -> node.local().ok())
                    && (!probeHasWorked
                            || (seen.heardTheBalancer() && tally.count(NodeCondition.BROKEN) == tally.voters()));
            return doubtful
                    ? Optional.of("no local request succeeds, but nothing shows that users suffer: check probes.local")
                    : Optional.empty();
        }

        private void restartTheSick(boolean blind, boolean otherLayer) {
            for (Finding finding :
                    tally.findings().stream().sorted(roster.oldestFirst()).toList()) {
                int rounds = roster.note(finding, !blind && !otherLayer && tally.inMinority(finding));
                if (!blind
                        && (finding.is(NodeCondition.BROKEN) || (finding.is(NodeCondition.STALLED) && !otherLayer))) {
                    restart(finding, true, finding.why());
                } else if (rounds >= persist) {
                    restart(
                            finding,
                            finding.finishesNothing() || tally.count(NodeCondition.WELL) == tally.voters() - 1,
                            "it has been in a minority that suggests " + finding.condition().suggestion + " for "
                                    + rounds + " rounds: " + finding.why());
                }
            }
        }

        /** {@code needless}: it serves nobody, or the others have room, so it leaves the balancer before the replacement starts. */
        private void restart(Finding finding, boolean needless, String reason) {
            Member node = finding.node().member();
            Set<ActionStep> given = settings.commands().keySet();
            boolean replaceable = !given.contains(ActionStep.RESTART)
                    || given.containsAll(List.of(ActionStep.ADD, ActionStep.REMOVE));
            // Each command is told the fleet's size, which two actions that remove a node would each get wrong.
            boolean removing =
                    roster.underWay().stream().anyMatch(action -> action.steps().contains(ActionStep.REMOVE));
            if (roster.restarting() >= settings.limits().restartsAtOnce()) {
                held.add(node.name() + " waits for its restart: the limit is "
                        + settings.limits().restartsAtOnce() + " at once");
            } else if (removing && given.contains(ActionStep.REMOVE) && !given.contains(ActionStep.RESTART)) {
                held.add(node.name() + " waits for its replacement: another node is being removed");
            } else if (replaceable && !removing && size() < settings.limits().max()) {
                List<ActionStep> steps = needless
                        ? List.of(ActionStep.DRAIN, ActionStep.ADD, ActionStep.REMOVE)
                        : List.of(ActionStep.ADD, ActionStep.DRAIN, ActionStep.REMOVE);
                begin(Kind.REPLACE, node, steps, reason);
            } else {
                begin(Kind.RESTART, node, List.of(ActionStep.DRAIN, ActionStep.RESTART), reason);
            }
        }

        private void grow() {
            String reason;
            boolean few = roundsFew >= persist;
            if (few) {
                reason = "there are " + size() + " nodes, and the min is "
                        + settings.limits().min();
            } else if (roundsOverloaded >= persist) {
                reason = tally.share(tally.forAdding()) + (tally.applicationErrs() ? " and the application probe" : "")
                        + " suggest addWorkers";
            } else {
                return;
            }
            // Overload waits for no restart to settle, or a node that keeps failing would keep the fleet from growing.
            if (!roster.underWay().isEmpty() || !settled(few ? actedAt : addedAt)) {
                held.add(reason + ", but the last action must settle first");
            } else if (size() >= settings.limits().max()) {
                held.add(reason + ", but the max is " + settings.limits().max());
            } else {
                int next = size() + 1;
                begin(Kind.ADD, null, List.of(ActionStep.ADD), reason);
                promised = next;
            }
        }

        private void restartTheBalancer() {
            if (roundsUnexplained >= persist && idle()) {
                String reason =
                        "the SLA has been broken for " + roundsUnexplained + " rounds, while every node is well";
                begin(Kind.RESTART_BALANCER, null, List.of(ActionStep.RESTART_BALANCER), reason);
            }
        }

        private void shrink() {
            long quiet = seen.millis() - quietSince;
            if (quiet >= settings.timing().quiet().toMillis()
                    && idle()
                    && size() > settings.limits().min()
                    && load.fits(size() - 1)) {
                Finding oldest = Collections.min(tally.findings(), roster.oldestFirst());
                String reason = "all has been well for " + quiet / 1000 + " s, and the load is down to "
                        + Math.round(load.rate()) + " requests a second; it is the oldest node";
                begin(Kind.REMOVE, oldest.node().member(), List.of(ActionStep.DRAIN, ActionStep.REMOVE), reason);
            }
        }

        private void begin(Kind kind, @Nullable Member node, List<ActionStep> steps, String reason) {
            var action = new Action(kind, node, steps, size(), reason);
            roster.began(action);
            actions.add(action);
        }

        /** With the nodes that are on their way. */
        private int size() {
            int size = Math.max(seen.listed() + roster.away(), promised);
            for (Action action : roster.underWay()) {
                size = action.kind() == Kind.REPLACE ? Math.max(size, action.nodes() + 1) : size;
            }
            return size;
        }

        private boolean idle() {
            return roster.underWay().isEmpty() && settled(actedAt);
        }

        private boolean settled(long since) {
            return seen.millis() - since >= settings.timing().settle().toMillis();
        }
    }
}
