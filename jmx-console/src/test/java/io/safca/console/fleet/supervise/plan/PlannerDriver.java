package io.safca.console.fleet.supervise.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.supervise.diagnose.NodeEvidence;
import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.observe.ProbeResult;
import io.safca.console.fleet.supervise.observe.Traffic;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.ExternalCommand;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.supervise.settings.Template;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Drives a planner with a round a second, over nodes named a, b, c and so on. */
public final class PlannerDriver {
    static final int PERSIST = 3;
    static final int GRACE = 20;
    static final int SETTLE = 10;
    static final int QUIET = 30;

    @Nullable
    ProbeResult application = NodeEvidence.ok();

    @Nullable
    Traffic traffic = users(100, 100);

    /** Whether an action ends in its own round. */
    boolean instant = true;

    boolean succeeds = true;

    /** Nodes that came into the membership after the probes were sent. */
    Set<String> unprobed = Set.of();

    private final TierPlanner planner;
    private final List<Action> actions = new ArrayList<>();
    private List<String> held = List.of();
    private long now;

    PlannerDriver(int min, int max, int restartsAtOnce) {
        planner = new TierPlanner(
                settings(new SupervisorSettings.Limits(min, max, restartsAtOnce), Map.of(), Duration.ZERO));
    }

    /** So many nodes that have been well for longer than their grace, with room for {@code max}. */
    static PlannerDriver of(int nodes, int max) {
        var rounds = new PlannerDriver(Math.min(2, nodes), max, 1);
        assertThat(rounds.see(GRACE + 1, all(nodes, NodeEvidence.WELL))).isEmpty();
        return rounds;
    }

    public static SupervisorSettings settings(
            SupervisorSettings.Limits limits, Map<ActionStep, ExternalCommand> commands, Duration drain) {
        Duration second = Duration.ofSeconds(1);
        return new SupervisorSettings(
                new SupervisorSettings.Sla(0.97, second),
                limits,
                new SupervisorSettings.Timing(
                        second,
                        PERSIST,
                        Duration.ofSeconds(GRACE),
                        Duration.ofSeconds(SETTLE),
                        Duration.ofSeconds(QUIET),
                        drain),
                new SupervisorSettings.Probes(new Template("http://{host}/"), null, "orders", second),
                null,
                commands);
    }

    public static Traffic users(int requests, int served) {
        return new Traffic(requests, served, 100.0 * requests, 1);
    }

    static NodeEvidence[] all(int nodes, NodeEvidence seen) {
        return Collections.nCopies(nodes, seen).toArray(NodeEvidence[]::new);
    }

    /** Returns the titles of the actions of those rounds. */
    List<String> see(int rounds, NodeEvidence... nodes) {
        return see(rounds, "abcdefgh", nodes);
    }

    List<String> see(int rounds, String names, NodeEvidence... nodes) {
        int before = actions.size();
        List<Observation.Node> seen = IntStream.range(0, nodes.length)
                .mapToObj(i -> nodes[i].of(names.substring(i, i + 1)))
                .toList();
        Set<String> members = new HashSet<>(unprobed);
        seen.forEach(node -> members.add(node.member().name()));
        for (int i = 0; i < rounds; i++) {
            now += 1000;
            RoundDecision decision = planner.decide(new Observation(now, members, seen, application, traffic));
            held = decision.held();
            actions.addAll(decision.actions());
            if (instant) {
                decision.actions().forEach(action -> planner.ended(action, succeeds, now));
            }
        }
        return actions.subList(before, actions.size()).stream()
                .map(Action::title)
                .toList();
    }

    Action last() {
        return actions.get(actions.size() - 1);
    }

    void endLast() {
        planner.ended(last(), succeeds, now);
    }

    String held() {
        return String.join("\n", held);
    }
}
