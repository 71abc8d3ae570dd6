package io.safca.console.supervise;

import io.safca.console.fleet.Member;
import io.safca.console.supervise.Action.Kind;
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
final class Planner {
    private static final long NEVER = Long.MIN_VALUE / 2;

    private final Settings settings;
    private final Roster roster;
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

    Planner(Settings settings) {
        this.settings = settings;
        roster = new Roster(settings.timing().grace());
        load = new LoadTrend(settings.timing().quiet());
        usual = new UsualRunTime(settings.timing().round());
    }

    /** Each action of the decision is under way until {@link #ended}. */
    Decision decide(Observation seen) {
        roster.update(seen);
        if (roster.underWay().isEmpty()
                && seen.millis() - addedAt >= settings.timing().settle().toMillis()) {
            promised = 0;
        }
        probeHasWorked |= seen.nodes().stream().anyMatch(node -> node.local().ok());
        load.add(seen.millis(), seen.traffic(), seen.listed());
        var round = new Round(seen, new Tally(diagnose(seen), seen.application()));
        usual.learn(seen.millis(), round.tally.findings());
        round.decide();
        return new Decision(round.tally.findings(), round.actions, round.held, load.rate(), load.direction());
    }

    /** One that failed or was only advised is waited for like one that was done, so that it is not repeated every round. */
    void ended(Action action, boolean done, long now) {
        roster.ended(action, done, now);
        addedAt = action.kind() == Kind.ADD || (done && action.kind() == Kind.REPLACE) ? now : addedAt;
        actedAt = now;
        quietSince = now;
    }

    private List<Finding> diagnose(Observation seen) {
        var diagnosis = new Diagnosis(settings.probes().slow().toMillis(), usual.millis());
        boolean witness = seen.nodes().stream().anyMatch(node -> Diagnosis.serves(node) && node.pool() != null);
        return seen.nodes().stream()
                .map(node -> {
                    Finding finding = diagnosis.of(node, witness, roster.wasHeldUp(node.member()));
                    return roster.excuse(node.member(), seen.millis())
                            .filter(excuse -> !finding.is(Condition.WELL))
                            .map(excuse -> new Finding(node, Condition.EXCUSED, excuse))
                            .orElse(finding);
                })
                .toList();
    }

    private final class Round {
        private final Observation seen;
        private final Tally tally;
        private final List<Action> actions = new ArrayList<>();
        private final List<String> held = new ArrayList<>();
        private final int persist = settings.timing().persist();

        Round(Observation seen, Tally tally) {
            this.seen = seen;
            this.tally = tally;
        }

        void decide() {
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
                held.add(tally.share(tally.count(Condition.HELD_UP))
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
            boolean doubtful = tally.count(Condition.BROKEN) > 0
                    && seen.nodes().stream().noneMatch(node -> node.local().ok())
                    && (!probeHasWorked
                            || (seen.heardTheBalancer() && tally.count(Condition.BROKEN) == tally.voters()));
            return doubtful
                    ? Optional.of("no local request succeeds, but nothing shows that users suffer: check probes.local")
                    : Optional.empty();
        }

        private void restartTheSick(boolean blind, boolean otherLayer) {
            for (Finding finding :
                    tally.findings().stream().sorted(roster.oldestFirst()).toList()) {
                int rounds = roster.note(finding, !blind && !otherLayer && tally.inMinority(finding));
                if (!blind && (finding.is(Condition.BROKEN) || (finding.is(Condition.STALLED) && !otherLayer))) {
                    restart(finding, true, finding.why());
                } else if (rounds >= persist) {
                    restart(
                            finding,
                            finding.finishesNothing() || tally.count(Condition.WELL) == tally.voters() - 1,
                            "it has been in a minority that suggests " + finding.condition().suggestion + " for "
                                    + rounds + " rounds: " + finding.why());
                }
            }
        }

        /** {@code needless}: it serves nobody, or the others have room, so it leaves the balancer before the replacement starts. */
        private void restart(Finding finding, boolean needless, String reason) {
            Member node = finding.node().member();
            Set<Step> given = settings.commands().keySet();
            boolean replaceable = !given.contains(Step.RESTART) || given.containsAll(List.of(Step.ADD, Step.REMOVE));
            // Each command is told the fleet's size, which two actions that remove a node would each get wrong.
            boolean removing =
                    roster.underWay().stream().anyMatch(action -> action.steps().contains(Step.REMOVE));
            if (roster.restarting() >= settings.limits().restartsAtOnce()) {
                held.add(node.name() + " waits for its restart: the limit is "
                        + settings.limits().restartsAtOnce() + " at once");
            } else if (removing && given.contains(Step.REMOVE) && !given.contains(Step.RESTART)) {
                held.add(node.name() + " waits for its replacement: another node is being removed");
            } else if (replaceable && !removing && size() < settings.limits().max()) {
                List<Step> steps = needless
                        ? List.of(Step.DRAIN, Step.ADD, Step.REMOVE)
                        : List.of(Step.ADD, Step.DRAIN, Step.REMOVE);
                begin(Kind.REPLACE, node, steps, reason);
            } else {
                begin(Kind.RESTART, node, List.of(Step.DRAIN, Step.RESTART), reason);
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
                begin(Kind.ADD, null, List.of(Step.ADD), reason);
                promised = next;
            }
        }

        private void restartTheBalancer() {
            if (roundsUnexplained >= persist && idle()) {
                String reason =
                        "the SLA has been broken for " + roundsUnexplained + " rounds, while every node is well";
                begin(Kind.RESTART_BALANCER, null, List.of(Step.RESTART_BALANCER), reason);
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
                begin(Kind.REMOVE, oldest.node().member(), List.of(Step.DRAIN, Step.REMOVE), reason);
            }
        }

        private void begin(Kind kind, @Nullable Member node, List<Step> steps, String reason) {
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
