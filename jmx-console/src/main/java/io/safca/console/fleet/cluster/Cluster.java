package io.safca.console.fleet.cluster;

import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.STUCK_THREADS;
import static io.safca.protocol.definition.Measure.THREADS;
import static io.safca.protocol.mbean.ManagerAttribute.BORROWED_THREADS;
import static io.safca.protocol.mbean.ManagerAttribute.BUDGET;
import static io.safca.protocol.mbean.ManagerAttribute.CONFIG_PROBLEM;
import static io.safca.protocol.mbean.ManagerAttribute.MODE;
import static io.safca.protocol.mbean.ManagerAttribute.VERSION;
import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURE;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;

import com.google.gson.JsonObject;
import com.google.gson.stream.JsonWriter;
import io.safca.console.fleet.cluster.NodeSnapshot.Pool;
import io.safca.console.text.Failure;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Snapshot;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A fleet's JVMs at one refresh, each once. Any thread may read it. */
public final class Cluster {
    private final String id;
    private final List<Node> nodes;

    /** By the pool's name, and then by its node's. */
    private final SortedMap<String, Map<String, Pool>> pools = new TreeMap<>();

    /** Guarded by this. */
    private @Nullable List<JsonObject> merged;

    Cluster(String id, List<Node> nodes) {
        this.id = id;
        this.nodes = nodes;
        for (Node node : nodes) {
            node.answer()
                    .forEach(answer -> answer.pools()
                            .forEach((name, pool) -> pools.computeIfAbsent(name, unused -> new LinkedHashMap<>())
                                    .put(node.name(), pool)));
        }
    }

    /** With those that are missing. */
    public int size() {
        return nodes.size();
    }

    /** Why each missing node is, by its name. */
    public Map<String, String> missing() {
        Map<String, String> missing = new LinkedHashMap<>();
        nodes.stream().filter(Node::missing).forEach(node -> missing.put(node.name(), node.problem()));
        return missing;
    }

    /** Names a few of the missing nodes; empty if there is none. */
    public String problem() {
        return whole().problem();
    }

    /** Throws a {@link Failure} if there is nothing to report. */
    public Cluster orFail() {
        if (whole().missing()) {
            throw new Failure("no node answers"
                    + nodes.stream()
                            .findFirst()
                            .map(node -> " (" + node.name() + ": " + node.problem() + ")")
                            .orElse(""));
        }
        return this;
    }

    /** As {@code pools --json} prints them, merged by name. The caller must not change them. */
    public synchronized List<JsonObject> pools() {
        if (merged == null) {
            List<String> missing = List.copyOf(missing().keySet());
            merged = pools.entrySet().stream()
                    .map(pool -> PoolMerge.of(pool.getKey(), pool.getValue(), missing))
                    .toList();
        }
        return merged;
    }

    /** Of all pools, merged by pool and route. */
    public List<EndpointReport> endpoints() {
        return pools.entrySet().stream()
                .flatMap(pool -> EndpointMerge.of(pool.getKey(), pool.getValue().values()).stream())
                .toList();
    }

    /** Newest first, with one for the same cause on many nodes. */
    public List<Incident> incidents() {
        return IncidentMerge.of(nodes);
    }

    /** The cluster, then each zone followed by its nodes: measurements, verdict, availability, CPU and heap. */
    public List<JsonObject> places() {
        List<NodeGroup> places = new ArrayList<>(List.of(whole()));
        for (NodeGroup zone : zones()) {
            places.add(zone);
            zone.nodes().forEach(node -> places.add(place(node)));
        }
        return places.stream().map(NodeGroup::summary).toList();
    }

    /** The Manager's attributes that mean something of a fleet, in lower camel case. */
    public JsonObject manager() {
        NodeGroup whole = whole();
        JsonObject json = new JsonObject();
        json.addProperty(MODE.key(), mode());
        json.addProperty(VERSION.key(), shared(NodeSnapshot::version));
        json.addProperty(
                BUDGET.key(),
                whole.missing()
                        ? null
                        : (Long) whole.answers().mapToLong(NodeSnapshot::budget).sum());
        json.addProperty(
                BORROWED_THREADS.key(),
                whole.missing()
                        ? null
                        : (Long) whole.answers()
                                .mapToLong(NodeSnapshot::borrowedThreads)
                                .sum());
        json.addProperty(
                CONFIG_PROBLEM.key(),
                nodes.stream()
                        .flatMap(node -> node.answer()
                                .map(NodeSnapshot::configProblem)
                                .filter(problem -> !problem.isEmpty())
                                .map(problem -> node.name() + ": " + problem))
                        .findFirst()
                        .orElse(""));
        return json;
    }

    /** That of every agent, or {@code MIXED}; {@code MISSING} if none answers. */
    public String mode() {
        return shared(NodeSnapshot::mode);
    }

    private String shared(Function<NodeSnapshot, String> value) {
        List<String> values = whole().answers().map(value).distinct().toList();
        return values.size() == 1 ? values.get(0) : values.isEmpty() ? ClusterProbe.MISSING : MergedPool.MIXED;
    }

    /** A line for the pool on each node, the worst first, and one for each missing node. */
    public String explain(String pool) {
        Map<String, Pool> found = pools.getOrDefault(pool, Map.of());
        List<String> lines = new ArrayList<>();
        lines.add(pool + " is on " + found.size() + " of " + nodes.size()
                + " nodes. `safca explain` at a node's own URL says more.");
        missing().forEach((node, why) -> lines.add(node + " is MISSING: " + why));
        found.entrySet().stream()
                .sorted(Comparator.comparingInt(
                        each -> -VerdictOrder.rank(each.getValue().verdict())))
                .forEach(each -> lines.add(each.getKey() + " is " + describe(each.getValue())));
        return String.join("\n", lines);
    }

    private static String describe(Pool pool) {
        JsonObject figures = MergeableFigures.brief(List.of(pool.figures()));
        return "%s: %s%s, %s threads, %s borrowed, %s stuck, %s queued, p99 %s ms"
                .formatted(
                        pool.verdict(),
                        pool.attributes().text(ARCHITECTURE.key()),
                        pool.attributes().flag(PINNED.key()) ? " by a pin" : "",
                        figures.get(THREADS.key()),
                        figures.get(Measure.BORROWED_THREADS.key()),
                        figures.get(STUCK_THREADS.key()),
                        figures.get(QUEUE_LENGTH.key()),
                        new BigDecimal(figures.get(RESPONSE_P99_MILLIS.key()).getAsString())
                                .round(new MathContext(3))
                                .stripTrailingZeros()
                                .toPlainString());
    }

    /** What this fleet answers to {@code snapshot()}. */
    public String document() {
        StringWriter text = new StringWriter();
        try (JsonWriter out = new JsonWriter(text)) {
            out.beginObject().name("format").value(Snapshot.FORMAT).name("id").value(id);
            out.name("nodes").beginArray();
            for (Node node : nodes) {
                node.write(out);
            }
            out.endArray().name("pools").beginArray();
            for (JsonObject pool : pools()) {
                out.jsonValue(pool.toString());
            }
            out.endArray()
                    .name("openIncidents")
                    .value(incidents().stream()
                            .filter(each -> each.state() == Incident.State.OPEN)
                            .count());
            out.endObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    NodeGroup whole() {
        return new NodeGroup(ClusterLevel.CLUSTER, "cluster", nodes);
    }

    List<NodeGroup> zones() {
        return nodes.stream()
                .collect(Collectors.groupingBy(Node::zone, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(zone -> new NodeGroup(ClusterLevel.ZONE, zone.getKey(), zone.getValue()))
                .toList();
    }

    static NodeGroup place(Node node) {
        return new NodeGroup(ClusterLevel.NODE, node.name(), List.of(node));
    }

    SortedMap<String, Map<String, Pool>> poolsByName() {
        return pools;
    }
}
