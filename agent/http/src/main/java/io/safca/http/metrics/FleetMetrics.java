package io.safca.http.metrics;

import com.google.gson.Gson;
import io.prometheus.metrics.model.snapshots.Labels;
import io.safca.http.metrics.MetricFamilies.Subject;
import io.safca.protocol.state.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The scrape of a fleet: every node's own metrics under the labels {@code node} and {@code zone}, and gauges of the whole.
 *
 * <p>Counters are never added across nodes. A sum would fall when a node went missing, which {@code rate()} takes for a restart
 * from zero, and would leap when it came back. A missing node's series are absent instead.
 */
public final class FleetMetrics {
    private FleetMetrics() {}

    private record Fleet(List<Node> nodes, List<MergedPool> pools) {}

    private record Node(String name, String zone, @Nullable Snapshot snapshot) {}

    private record MergedPool(
            String name, List<String> nodes, double waitP99Millis, double runP99Millis, double responseP99Millis) {}

    /** Turns a fleet's snapshot into a scrape. */
    public static String scrape(String document) {
        Fleet fleet = new Gson().fromJson(document, Fleet.class);
        List<Subject<Boolean>> nodes = new ArrayList<>();
        List<Subject<Snapshot>> agents = new ArrayList<>();
        for (Node node : fleet.nodes()) {
            Labels labels = Labels.of("node", node.name(), "zone", node.zone());
            Snapshot snapshot = node.snapshot();
            nodes.add(new Subject<>(labels, snapshot != null));
            if (snapshot != null) {
                agents.add(new Subject<>(labels, snapshot));
            }
        }
        MetricFamilies families = new MetricFamilies();
        Metrics.add(families, agents);
        families.gauge("safca_node_up", "1 if the node answers, and 0 if it is missing.", nodes, MetricFamilies::flag);
        families.counter(
                "safca_node_cpu_seconds", "CPU time of the JVM.", resource(agents, "cpuSeconds"), value -> value);
        families.gauge(
                "safca_node_cores", "Processors that the JVM may use.", resource(agents, "cores"), value -> value);
        families.gauge("safca_node_heap_used_bytes", "Heap in use.", resource(agents, "heapUsedBytes"), value -> value);
        families.gauge(
                "safca_node_heap_max_bytes", "The heap's limit.", resource(agents, "heapMaxBytes"), value -> value);
        ofPools(families, fleet.pools());
        return families.text();
    }

    private static void ofPools(MetricFamilies families, List<MergedPool> merged) {
        List<Subject<MergedPool>> pools = merged.stream()
                .map(pool -> new Subject<>(Labels.of("pool", pool.name()), pool))
                .toList();
        String name = "safca_fleet_pool_%s_p99_seconds";
        String help = "99th percentile of the %s time on all nodes that answer, over the last 15 to 30 s.";
        families.gauge(name.formatted("wait"), help.formatted("wait"), pools, it -> it.waitP99Millis() / 1000);
        families.gauge(name.formatted("run"), help.formatted("run"), pools, it -> it.runP99Millis() / 1000);
        families.gauge(
                name.formatted("response"), help.formatted("response"), pools, it -> it.responseP99Millis() / 1000);
        families.gauge(
                "safca_fleet_pool_nodes",
                "Nodes that answer and have the pool.",
                pools,
                it -> it.nodes().size());
    }

    /** A JVM that cannot tell its CPU time has no such series. */
    private static List<Subject<Double>> resource(List<Subject<Snapshot>> agents, String name) {
        return agents.stream()
                .filter(agent -> agent.thing().resources().containsKey(name))
                .map(agent -> new Subject<>(
                        agent.labels(),
                        Objects.requireNonNull(agent.thing().resources().get(name))))
                .toList();
    }
}
