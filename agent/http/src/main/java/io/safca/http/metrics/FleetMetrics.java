package io.safca.http.metrics;

import com.google.gson.Gson;
import io.safca.http.Body;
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

    private record Fleet(List<Node> nodes, List<MergedPool> pools, int openIncidents) {}

    private record Node(String name, String zone, @Nullable Snapshot snapshot) {}

    private record MergedPool(
            String name, List<String> nodes, double waitP99Millis, double runP99Millis, double responseP99Millis) {}

    /** One of the peers' budgets, with the threads that nodes may be using, and those of them that missing nodes hold. */
    public record Budget(String target, int threads, int granted, int heldByMissing) {}

    /** Turns a fleet's snapshot into a scrape. */
    public static Body scrape(String document, List<Budget> budgets) {
        Fleet fleet = new Gson().fromJson(document, Fleet.class);
        return PrometheusText.of(families -> {
            add(families, fleet);
            ofBudgets(
                    families,
                    budgets.stream()
                            .map(budget -> Subject.of(budget, "budget", budget.target()))
                            .toList());
        });
    }

    private static void ofBudgets(MetricFamilies families, List<Subject<Budget>> budgets) {
        families.gauge(
                "safca.fleet.budget.threads",
                "{thread}",
                "The threads that the peers share out.",
                budgets,
                Budget::threads);
        families.gauge(
                "safca.fleet.budget.granted.threads",
                "{thread}",
                "The threads of it that nodes may be using.",
                budgets,
                Budget::granted);
        families.gauge(
                "safca.fleet.budget.missing.threads",
                "{thread}",
                "The threads of it that missing nodes keep.",
                budgets,
                Budget::heldByMissing);
    }

    private static void add(MetricFamilies families, Fleet fleet) {
        List<Subject<Boolean>> nodes = new ArrayList<>();
        List<Subject<Snapshot>> agents = new ArrayList<>();
        for (Node node : fleet.nodes()) {
            List<String> labels = List.of("node", node.name(), "zone", node.zone());
            Snapshot snapshot = node.snapshot();
            nodes.add(new Subject<>(labels, snapshot != null));
            if (snapshot != null) {
                agents.add(new Subject<>(labels, snapshot));
            }
        }
        Metrics.add(families, agents);
        families.gauge(
                "safca.node.up", "", "1 if the node answers, and 0 if it is missing.", nodes, MetricFamilies::flag);
        families.counter("safca.node.cpu", "s", "CPU time of the JVM.", resource(agents, "cpuSeconds"), value -> value);
        families.gauge(
                "safca.node.cores",
                "{cpu}",
                "Processors that the JVM may use.",
                resource(agents, "cores"),
                value -> value);
        families.gauge("safca.node.heap.used", "By", "Heap in use.", resource(agents, "heapUsedBytes"), value -> value);
        families.gauge(
                "safca.node.heap.max", "By", "The heap's limit.", resource(agents, "heapMaxBytes"), value -> value);
        ofPools(families, fleet.pools());
        families.gauge(
                "safca.fleet.open_incidents",
                "{incident}",
                "Open incidents, with one for the same cause on many nodes.",
                List.of(Subject.of(fleet)),
                Fleet::openIncidents);
    }

    private static void ofPools(MetricFamilies families, List<MergedPool> merged) {
        List<Subject<MergedPool>> pools = merged.stream()
                .map(pool -> Subject.of(pool, "pool", pool.name()))
                .toList();
        String name = "safca.fleet.pool.%s.p99";
        String help = "99th percentile of the %s time on all nodes that answer, over the last 15 to 30 s.";
        families.gauge(name.formatted("wait"), "s", help.formatted("wait"), pools, it -> it.waitP99Millis() / 1000);
        families.gauge(name.formatted("run"), "s", help.formatted("run"), pools, it -> it.runP99Millis() / 1000);
        families.gauge(
                name.formatted("response"),
                "s",
                help.formatted("response"),
                pools,
                it -> it.responseP99Millis() / 1000);
        families.gauge(
                "safca.fleet.pool.nodes",
                "{node}",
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
