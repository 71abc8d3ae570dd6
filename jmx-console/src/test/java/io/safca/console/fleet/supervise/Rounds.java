package io.safca.console.fleet.supervise;

import static org.assertj.core.api.Assertions.assertThat;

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
final class Rounds {
    static final int PERSIST = 3;
    static final int GRACE = 20;
    static final int SETTLE = 10;
    static final int QUIET = 30;

    @Nullable
    ProbeResult application = Seen.ok();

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

    Rounds(int min, int max, int restartsAtOnce) {
        planner = new TierPlanner(settings(new Settings.Limits(min, max, restartsAtOnce), Map.of(), Duration.ZERO));
    }

    /** So many nodes that have been well for longer than their grace, with room for {@code max}. */
    static Rounds of(int nodes, int max) {
        var rounds = new Rounds(Math.min(2, nodes), max, 1);
        assertThat(rounds.see(GRACE + 1, all(nodes, Seen.WELL))).isEmpty();
        return rounds;
    }

    static Settings settings(Settings.Limits limits, Map<ActionStep, ExternalCommand> commands, Duration drain) {
        Duration second = Duration.ofSeconds(1);
        return new Settings(
                new Settings.Sla(0.97, second),
                limits,
                new Settings.Timing(
                        second,
                        PERSIST,
                        Duration.ofSeconds(GRACE),
                        Duration.ofSeconds(SETTLE),
                        Duration.ofSeconds(QUIET),
                        drain),
                new Settings.Probes(new Template("http://{host}/"), null, "orders", second),
                null,
                commands);
    }

    static Traffic users(int requests, int served) {
        return new Traffic(requests, served, 100.0 * requests, 1);
    }

    static Seen[] all(int nodes, Seen seen) {
        return Collections.nCopies(nodes, seen).toArray(Seen[]::new);
    }

    /** Returns the titles of the actions of those rounds. */
    List<String> see(int rounds, Seen... nodes) {
        return see(rounds, "abcdefgh", nodes);
    }

    List<String> see(int rounds, String names, Seen... nodes) {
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
