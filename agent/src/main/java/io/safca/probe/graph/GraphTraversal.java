package io.safca.probe.graph;

import io.safca.probe.MergedProbe;
import io.safca.probe.PoolCatalog;
import io.safca.probe.PoolProbe;
import io.safca.probe.Probe;
import io.safca.probe.graph.ProbeNode.Level;
import io.safca.probe.graph.Reading.Input;
import io.safca.protocol.definition.ProbeDefinition.Aggregator;
import io.safca.protocol.state.Counts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass of data up the graph. Each probe is read once, however many paths lead to it. */
final class GraphTraversal {
    private final Topology topology;
    private final PoolCatalog catalog;

    /** Whether the readings are to be kept, and so must not follow their pools. */
    private final boolean freezes;

    private final Map<ProbeNode, Reading> readings = new HashMap<>();

    GraphTraversal(Topology topology, PoolCatalog catalog, boolean freezes) {
        this.topology = topology;
        this.catalog = catalog;
        this.freezes = freezes;
    }

    /** What the probe shows. */
    Reading shown(ProbeNode node) {
        Reading reading = node.held;
        if (reading == null) {
            reading = readings.get(node);
        }
        if (reading == null) {
            reading = fresh(node);
            readings.put(node, reading);
        }
        return reading;
    }

    /** What it would show if it were renewed now. */
    Reading fresh(ProbeNode node) {
        return switch (node.level) {
            case POOL, ARCHITECTURE -> ofPool(node);
            case ENDPOINT -> ofSource(node, Objects.requireNonNull(node.endpoint));
            case RESOURCE, MBEAN -> ofSensor(node);
            case JVM, DOMAIN, COMPOSITE -> ofChildren(node);
        };
    }

    private Reading ofPool(ProbeNode node) {
        PoolProbe listed = Objects.requireNonNullElse(catalog.get(node.name), node.pool);
        node.pool = listed;
        return ofSource(node, node.architecture == null ? listed : listed.under(node.architecture));
    }

    private Reading ofSource(ProbeNode node, Probe source) {
        Probe probe = kept(source);
        Map<ProbeNode, Input> inputs = Map.of(node, Input.of(probe));
        return new Reading(
                ProbeState.STARTED,
                probe,
                Map.of(node, probe),
                inputs,
                () -> Aggregation.of(Aggregator.MERGE, inputs.values(), probe, 1));
    }

    private static Reading ofSensor(ProbeNode node) {
        Map<String, Double> read = Objects.requireNonNull(node.sensor).read();
        Map<String, Double> values = filtered(read, node.filter());
        return new Reading(
                read.isEmpty() ? ProbeState.MISSING : ProbeState.STARTED,
                new MergedProbe(List.of(), Counts.NONE),
                Map.of(),
                Map.of(node, Input.of(values)),
                () -> values);
    }

    private Reading ofChildren(ProbeNode node) {
        Map<ProbeNode, Probe> pools = new LinkedHashMap<>();
        Map<ProbeNode, Input> inputs = new LinkedHashMap<>();
        Map<String, Reading> children = new LinkedHashMap<>();
        Aggregator aggregator = node.aggregator();
        boolean combines = Aggregation.COMBINING.contains(aggregator);
        for (ProbeNode child : topology.children(node)) {
            Reading reading = shown(child);
            children.put(topology.id(child), reading);
            boolean live = child.held == null;
            reading.pools()
                    .forEach((source, pool) ->
                            offer(pools, source, pool, live && (freezes || !(pool instanceof FrozenProbe))));
            if (combines && (child.aggregator() == aggregator || child.aggregator() == Aggregator.MERGE)) {
                reading.inputs()
                        .forEach((source, input) ->
                                inputs.merge(source, input.only(node.filter()), GraphTraversal::fuller));
            } else if (combines) {
                inputs.put(child, Input.of(reading.values().get()).only(node.filter()));
            }
        }
        dropPartsOfWholePools(pools);
        dropPartsOfWholePools(inputs);
        Probe total = kept(node.level == Level.JVM ? wholeJvm() : new MergedProbe(pools.values(), node.carried));
        List<String> missing = topology.missing(node);
        Supplier<Map<String, Double>> values = () -> switch (aggregator) {
            case EACH -> Aggregation.each(children, node.filter());
            case LAST_STATE, PATH_STATE -> filtered(Aggregation.states(aggregator, children, missing), node.filter());
            default -> Aggregation.of(aggregator, inputs.values(), total, pools.size());
        };
        ProbeState state = aggregator == Aggregator.PATH_STATE
                ? Aggregation.stateOfPath(children.values(), missing)
                : ProbeState.STARTED;
        return new Reading(state, total, pools, inputs, once(values));
    }

    /** Of two paths to a pool, a live one is believed. */
    private static void offer(Map<ProbeNode, Probe> pools, ProbeNode source, Probe pool, boolean live) {
        if (live) {
            pools.put(source, pool);
        } else {
            pools.putIfAbsent(source, pool);
        }
    }

    /** Two paths to a source may have different filters, and one may be held. */
    private static Input fuller(Input one, Input other) {
        Set<String> parameters = new LinkedHashSet<>(one.parameters());
        parameters.addAll(other.parameters());
        Map<String, Double> numbers = new HashMap<>(other.numbers());
        numbers.putAll(one.numbers());
        return new Input(parameters, one.pool() instanceof FrozenProbe ? other.pool() : one.pool(), numbers);
    }

    private void dropPartsOfWholePools(Map<ProbeNode, ?> sources) {
        sources.keySet()
                .removeIf(source -> (source.level == Level.ARCHITECTURE || source.level == Level.ENDPOINT)
                        && topology.parents(source).stream()
                                .anyMatch(parent -> parent.level == Level.POOL && sources.containsKey(parent)));
    }

    Probe wholeJvm() {
        return catalog.jvm().total(this::asShown);
    }

    private Probe asShown(PoolProbe probe) {
        ProbeNode node = topology.pool(probe.pool().name().toString());
        Reading held = node == null || catalog.get(node.name) != probe ? null : node.held;
        return held == null ? probe : held.total();
    }

    private Probe kept(Probe probe) {
        return freezes ? FrozenProbe.of(probe) : probe;
    }

    private static Map<String, Double> filtered(Map<String, Double> values, @Nullable String filter) {
        Double only = filter == null ? null : values.get(filter);
        return filter == null ? values : only == null ? Map.of() : Map.of(filter, only);
    }

    /** Values that several parents ask for would otherwise be worked out once for every path. */
    private static Supplier<Map<String, Double>> once(Supplier<Map<String, Double>> values) {
        AtomicReference<@Nullable Map<String, Double>> known = new AtomicReference<>();
        return () -> Objects.requireNonNull(known.updateAndGet(old -> old == null ? values.get() : old));
    }
}
