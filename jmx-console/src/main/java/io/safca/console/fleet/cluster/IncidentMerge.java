package io.safca.console.fleet.cluster;

import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Incident.State;
import io.safca.protocol.state.Wait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Makes one incident of those that have the same cause at the same time. A host, a statement or a connection pool is one cause
 * wherever it is called from. Any other is known by its frame, since a lock's owner differs from node to node.
 */
final class IncidentMerge {
    /** Nodes notice trouble moments apart, and their clocks differ. */
    private static final long SLACK_MILLIS = 30_000;

    private static final int MOST = 100;

    private IncidentMerge() {}

    private record OnNode(String node, Incident incident) {
        long until() {
            return incident.state() == State.OPEN ? Long.MAX_VALUE - SLACK_MILLIS : incident.ended();
        }
    }

    /** Newest first. */
    static List<Incident> of(List<Node> nodes) {
        Map<List<Object>, List<OnNode>> byCause = nodes.stream()
                .flatMap(node -> node.answer()
                        .flatMap(answer -> answer.incidents().stream())
                        .map(each -> new OnNode(node.name(), each)))
                .sorted(Comparator.comparingLong(each -> each.incident.began()))
                .collect(Collectors.groupingBy(each -> cause(each.incident), LinkedHashMap::new, Collectors.toList()));
        return byCause.values().stream()
                .flatMap(alike -> episodes(alike).stream())
                .map(IncidentMerge::merged)
                .sorted(Comparator.comparingLong(Incident::began).reversed())
                .limit(MOST)
                .toList();
    }

    private static List<Object> cause(Incident incident) {
        if (incident.waits().isEmpty()) {
            return List.of(incident.pool(), incident.verdict());
        }
        Wait first = incident.waits().get(0);
        boolean shared = EnumSet.of(Wait.Kind.HOST, Wait.Kind.STATEMENT, Wait.Kind.CONNECTION_POOL)
                .contains(first.kind());
        return List.of(
                incident.pool(), first.kind(), shared && !first.target().isEmpty() ? first.target() : first.frame());
    }

    private static List<List<OnNode>> episodes(List<OnNode> byBeginning) {
        List<List<OnNode>> episodes = new ArrayList<>();
        long until = 0;
        for (OnNode each : byBeginning) {
            if (episodes.isEmpty() || each.incident.began() > until + SLACK_MILLIS) {
                episodes.add(new ArrayList<>());
            }
            episodes.get(episodes.size() - 1).add(each);
            until = Math.max(until, each.until());
        }
        return episodes;
    }

    /** The words are those of the node on which tasks waited longest, among those that are still in trouble if any is. */
    private static Incident merged(List<OnNode> parts) {
        OnNode worst = Collections.max(
                parts,
                Comparator.comparing((OnNode each) -> each.incident.state() == State.OPEN)
                        .thenComparingDouble(each -> each.incident.load().longestWaitSeconds()));
        List<String> names =
                parts.stream().map(OnNode::node).distinct().sorted().toList();
        List<Incident> all = parts.stream().map(OnNode::incident).toList();
        List<String> lines = new ArrayList<>(worst.incident.lines());
        lines.add(
                Math.min(1, lines.size()),
                names.size() == 1
                        ? "Node: " + worst.node + "."
                        : "Nodes: " + names.size() + " with this cause (" + ClusterOverview.some(names)
                                + "). The figures are those of " + worst.node + ", the worst.");
        return new Incident(
                parts.get(0).node + "/" + all.get(0).id(),
                worst.incident.pool(),
                worst.incident.state(),
                all.get(0).began(),
                all.stream().mapToLong(Incident::ended).max().orElseThrow(),
                worst.incident.verdict(),
                all.stream()
                        .flatMap(each -> each.endpoints().stream())
                        .distinct()
                        .toList(),
                worst.incident.waits(),
                worst.incident.load(),
                lines);
    }
}
