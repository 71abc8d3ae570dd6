package io.safca.console.fleet.cluster;

import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURE;
import static io.safca.protocol.mbean.PoolAttribute.MANAGED;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;
import static io.safca.protocol.mbean.PoolAttribute.POLICY;

import io.safca.console.fleet.cluster.NodeSnapshot.Pool;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.Outline;
import io.safca.protocol.state.Overview;
import io.safca.protocol.state.Severity;
import io.safca.protocol.state.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cluster, as the dashboard reads an agent. At a peer, an operator can also reach the nodes and set their mode. */
public record ClusterOverview(Cluster cluster, ClusterProbes probes, boolean atPeer)
        implements Outline.Graph<ClusterProbe> {
    private static final int MOST_NAMED = 5;
    private static final int MOST_LISTED = 25;

    public Overview take(long started, String wanted, String search) {
        Outline<ClusterProbe> outline = new Outline<>(this);
        ClusterProbe chosen = (wanted.isEmpty()
                        ? outline.worstPool()
                        : Optional.ofNullable(probes.byId().get(wanted)))
                .orElseGet(() -> Objects.requireNonNull(probes.byId().get("cluster")));
        ClusterProbe onNode = chosen.level == ClusterLevel.NODE_POOL ? chosen.parents.get(0) : chosen;
        String node = onNode.level == ClusterLevel.NODE ? onNode.name : "";
        boolean ofPool = !pool(chosen).isEmpty();
        Map<String, Pool> pool = ofPool ? cluster.poolsByName().getOrDefault(chosen.name, Map.of()) : Map.of();
        List<EndpointReport> endpoints = EndpointMerge.of(
                chosen.name,
                node.isEmpty()
                        ? pool.values()
                        : Stream.ofNullable(pool.get(node)).toList());
        List<Node> concerned = cluster.whole().nodes().stream()
                .filter(each -> chosen.level == ClusterLevel.ZONE
                        ? each.zone().equals(chosen.name)
                        : node.isEmpty() || each.name().equals(node))
                .toList();
        return new Overview(
                started,
                System.currentTimeMillis(),
                /* ofFleet= */ true,
                atPeer,
                atPeer ? node : "",
                cluster.size(),
                cluster.size() - cluster.missing().size(),
                cluster.poolsByName().size(),
                outline.rows(chosen, search),
                outline.row(chosen),
                "",
                0,
                false,
                notes(chosen),
                endpoints.stream().limit(MOST_LISTED).toList(),
                Math.max(0, endpoints.size() - MOST_LISTED),
                IncidentMerge.of(concerned).stream()
                        .filter(each -> !ofPool || each.pool().equals(chosen.name))
                        .limit(MOST_LISTED)
                        .toList());
    }

    private List<String> notes(ClusterProbe chosen) {
        Map<String, NodeSnapshot> nodes = new LinkedHashMap<>();
        cluster.whole().nodes().forEach(node -> node.answer().forEach(answer -> nodes.put(node.name(), answer)));
        List<String> notes = new ArrayList<>();
        differences("The mode", nodes, NodeSnapshot::mode).ifPresent(notes::add);
        differences("The version", nodes, NodeSnapshot::version).ifPresent(notes::add);
        nodes.entrySet().stream()
                .filter(each -> !each.getValue().drift().isEmpty())
                .limit(MOST_NAMED)
                .forEach(each -> notes.add(each.getKey() + " differs from the fleet's settings: "
                        + String.join("; ", each.getValue().drift()) + "."));
        if (chosen.level == ClusterLevel.POOL) {
            differences(
                            chosen.name,
                            cluster.poolsByName().getOrDefault(chosen.name, Map.of()),
                            ClusterOverview::staffing)
                    .ifPresent(notes::add);
        }
        NodeSnapshot node = chosen.level == ClusterLevel.NODE ? nodes.get(chosen.name) : null;
        if (node != null) {
            notes.add(chosen.name + " has the mode " + node.mode() + ", and version " + node.version() + ".");
        }
        Pool pool = poolOnNode(chosen);
        if (pool != null) {
            notes.add(chosen.name + " is " + staffing(pool) + " on this node.");
        }
        return notes;
    }

    /** The fewest nodes first, since they are the ones that differ. */
    private static <T> Optional<String> differences(String subject, Map<String, T> byNode, Function<T, String> value) {
        Map<String, List<String>> nodes = new LinkedHashMap<>();
        byNode.forEach((node, each) -> nodes.computeIfAbsent(value.apply(each), unused -> new ArrayList<>())
                .add(node));
        return nodes.size() < 2
                ? Optional.empty()
                : Optional.of(nodes.entrySet().stream()
                        .sorted(Comparator.comparingInt(each -> each.getValue().size()))
                        .limit(MOST_NAMED)
                        .map(each -> each.getKey() + " on " + some(each.getValue()))
                        .collect(Collectors.joining("; ", subject + " is ", ".")));
    }

    static String some(List<String> names) {
        return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }

    private static String staffing(Pool pool) {
        AnswerFields attributes = pool.attributes();
        String how = attributes.flag(MANAGED.key()) ? "policy " + attributes.text(POLICY.key()) : "only watched";
        return attributes.text(ARCHITECTURE.key()) + " (" + (attributes.flag(PINNED.key()) ? "pinned" : how) + ")";
    }

    private @Nullable Pool poolOnNode(ClusterProbe probe) {
        if (probe.level != ClusterLevel.NODE_POOL) {
            return null;
        }
        ClusterProbe node = probe.parents.get(0);
        return cluster.poolsByName().getOrDefault(probe.name, Map.of()).get(node.name);
    }

    @Override
    public Collection<ClusterProbe> all() {
        return probes.byId().values();
    }

    @Override
    public List<ClusterProbe> children(ClusterProbe probe) {
        return probe.children;
    }

    @Override
    public List<ClusterProbe> parents(ClusterProbe probe) {
        return probe.parents;
    }

    @Override
    public String id(ClusterProbe probe) {
        return probe.id;
    }

    @Override
    public String level(ClusterProbe probe) {
        return probe.level.name();
    }

    @Override
    public String state(ClusterProbe probe) {
        return probe.reading.missing() ? ClusterProbe.MISSING : ClusterProbe.STARTED;
    }

    @Override
    public String problem(ClusterProbe probe) {
        return probe.reading.problem();
    }

    @Override
    public String pool(ClusterProbe probe) {
        boolean ofPool = probe.level == ClusterLevel.POOL || probe.level == ClusterLevel.NODE_POOL;
        return ofPool ? ClusterProbes.plain(probe.name) : "";
    }

    /** A verdict that only a later release knows counts as UNKNOWN. */
    @Override
    public @Nullable Severity severity(ClusterProbe probe) {
        Pool pool = poolOnNode(probe);
        if (pool == null) {
            return null;
        }
        Verdict verdict = Arrays.stream(Verdict.values())
                .filter(each -> each.name().equals(pool.verdict()))
                .findFirst()
                .orElse(Verdict.UNKNOWN);
        return Severity.of(verdict, () -> gauges(new AnswerFields(MergeableFigures.brief(List.of(pool.figures())))));
    }

    private static Gauges gauges(AnswerFields figures) {
        return new Gauges(
                figures.number(Measure.QUEUE_LENGTH.key()).intValue(),
                figures.number(Measure.THREADS.key()).intValue(),
                figures.number(Measure.BUSY_THREADS.key()).intValue(),
                figures.number(Measure.BORROWED_THREADS.key()).intValue(),
                figures.number(Measure.STUCK_THREADS.key()).intValue(),
                figures.number(Measure.ARRIVAL_RATE.key()).doubleValue(),
                figures.number(Measure.THROUGHPUT.key()).doubleValue());
    }
}
