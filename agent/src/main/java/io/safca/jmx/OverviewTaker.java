package io.safca.jmx;

import io.safca.probe.EndpointProbe;
import io.safca.probe.PoolProbe;
import io.safca.probe.graph.OutlinedGraph;
import io.safca.probe.graph.ProbeNode;
import io.safca.probe.graph.Topology;
import io.safca.protocol.Nanos;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Outline;
import io.safca.protocol.state.Overview;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes an {@link Overview}. It calls nothing of the application's. */
final class OverviewTaker {
    private static final int MOST_ENDPOINTS = 25;
    private static final int MOST_INCIDENTS = 25;
    private static final long STARTED = System.currentTimeMillis() - Nanos.now() / Nanos.MILLI;

    private static final Comparator<EndpointReport> SLOW_FIRST = Comparator.comparing(
                    (EndpointReport endpoint) -> endpoint.state().equals("NORMAL"))
            .thenComparingLong(endpoint -> -endpoint.requests());

    private OverviewTaker() {}

    static Overview take(AgentComponents agent, String wanted, String search) {
        Topology topology = agent.probes().topology();
        Outline<ProbeNode> outline = new Outline<>(new OutlinedGraph(agent.probes(), topology, agent.catalog()));
        List<Incident> incidents = agent.incidents().all();
        List<String> withHistory = agent.catalog().history().pools();
        Map<String, ProbeNode> nodes = topology.nodes();
        ProbeNode chosen = (wanted.isEmpty()
                        ? outline.worstPool()
                                .or(() -> firstPool(
                                        nodes,
                                        Stream.concat(incidents.stream().map(Incident::pool), withHistory.stream())))
                        : Optional.ofNullable(nodes.get(wanted)))
                .orElseGet(() -> Objects.requireNonNull(nodes.get(ProbeDefinition.ROOT)));
        Overview.Row row = outline.row(chosen);
        PoolProbe pool = agent.catalog().get(row.pool());
        Pin pin = pool == null
                ? null
                : agent.reconfigurer().effective(pool.pool()).settings().pin();
        List<EndpointProbe> endpoints =
                pool == null ? List.of() : pool.endpoints().all();
        return new Overview(
                STARTED,
                System.currentTimeMillis(),
                /* ofFleet= */ false,
                /* hasKillSwitch= */ true,
                "",
                1,
                1,
                agent.catalog().names().size(),
                outline.rows(chosen, search),
                row,
                pin == null ? "" : pin.architecture().name(),
                pin == null ? 0 : pin.secondsLeft(),
                withHistory.contains(row.pool()),
                List.of(),
                endpoints.stream()
                        .map(EndpointProbe::report)
                        .sorted(SLOW_FIRST)
                        .limit(MOST_ENDPOINTS)
                        .toList(),
                Math.max(0, endpoints.size() - MOST_ENDPOINTS),
                incidents.stream()
                        .filter(incident ->
                                row.pool().isEmpty() || incident.pool().equals(row.pool()))
                        .limit(MOST_INCIDENTS)
                        .toList());
    }

    /** A pool whose name is another probe's has stepped aside. */
    private static Optional<ProbeNode> firstPool(Map<String, ProbeNode> nodes, Stream<String> names) {
        return names.flatMap(name -> Stream.of(name, name + "@pool"))
                .flatMap(id -> Stream.ofNullable(nodes.get(id)))
                .filter(node -> node.level() == ProbeNode.Level.POOL)
                .findFirst();
    }
}
