package io.safca.console.fleet.cluster;

import io.safca.protocol.state.EndpointReport;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** An endpoint on all nodes that have it. Counts and limits are sums. A node gives no histogram of it, so the times are the worst node's. */
final class EndpointMerge {
    private static final List<String> STATES = List.of("NORMAL", "SLOW", "STALLED");

    private EndpointMerge() {}

    /** Of one pool, the slow ones first. */
    static List<EndpointReport> of(String pool, Collection<NodeSnapshot.Pool> nodes) {
        return nodes.stream()
                .flatMap(node -> node.endpoints().stream())
                .collect(Collectors.groupingBy(EndpointReport::route, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> merged(pool, alike))
                .sorted(Comparator.comparingInt((EndpointReport each) -> -STATES.indexOf(each.state()))
                        .thenComparingLong(each -> -each.requests()))
                .toList();
    }

    private static EndpointReport merged(String pool, List<EndpointReport> alike) {
        return new EndpointReport(
                pool,
                alike.get(0).route(),
                Collections.max(alike, Comparator.comparingInt(each -> STATES.indexOf(each.state())))
                        .state(),
                alike.stream().mapToDouble(EndpointReport::rate).sum(),
                alike.stream().mapToLong(EndpointReport::requests).sum(),
                alike.stream().mapToLong(EndpointReport::failures).sum(),
                alike.stream().mapToLong(EndpointReport::late).sum(),
                alike.stream().mapToLong(EndpointReport::refused).sum(),
                alike.stream().mapToInt(EndpointReport::running).sum(),
                alike.stream().mapToInt(EndpointReport::held).sum(),
                alike.stream().anyMatch(each -> each.limit() == 0)
                        ? 0
                        : alike.stream().mapToInt(EndpointReport::limit).sum(),
                alike.stream().anyMatch(EndpointReport::limitFixed),
                alike.stream().mapToDouble(EndpointReport::calmRunMillis).max().orElseThrow(),
                alike.stream()
                        .mapToDouble(EndpointReport::responseP50Millis)
                        .max()
                        .orElseThrow(),
                alike.stream()
                        .mapToDouble(EndpointReport::responseP99Millis)
                        .max()
                        .orElseThrow());
    }
}
