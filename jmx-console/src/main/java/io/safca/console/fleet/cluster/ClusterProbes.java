package io.safca.console.fleet.cluster;

import io.safca.console.fleet.cluster.ClusterProbe.Reading;
import io.safca.console.fleet.cluster.NodeSnapshot.Pool;
import io.safca.console.text.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The probes of a cluster, under two roots that share their leaves. Below {@code cluster} are zones, nodes, and each node's
 * pools, CPU and memory. Below {@code jvm} is the fleet as if it were one JVM, with the ids that an agent would give.
 */
public final class ClusterProbes {
    /** What an ObjectName or a path could not hold as it is, and the {@code @} that ids keep for themselves. */
    private static final Pattern ODD = Pattern.compile("[^\\p{L}\\p{Nd}._-]");

    private final Map<String, ClusterProbe> byId = new LinkedHashMap<>();
    private final Map<String, ClusterProbe> mergedPools = new HashMap<>();
    private final ClusterProbe cpu;
    private final ClusterProbe memory;

    public ClusterProbes(Cluster cluster) {
        NodeGroup whole = cluster.whole();
        String problem = whole.problem();
        ClusterProbe root = ofPlace(whole, "");
        ClusterProbe jvm =
                add("jvm", "", ClusterLevel.JVM, new Reading(whole.missing(), problem, whole.figures(), null));
        Map<String, ClusterProbe> domains = domains(cluster, problem);
        domains.values().forEach(jvm::adopt);
        cpu = add("cpu", "@jvm", ClusterLevel.RESOURCE, ofResource(whole.cpu(), problem));
        memory = add("memory", "@jvm", ClusterLevel.RESOURCE, ofResource(whole.memory(), problem));
        cluster.poolsByName().forEach((name, pools) -> {
            List<MergeableFigures> figures =
                    pools.values().stream().map(Pool::figures).toList();
            ClusterProbe merged =
                    jvm.adopt(add(name, "@pool", ClusterLevel.POOL, new Reading(false, problem, figures, null)));
            mergedPools.put(name, merged);
            pools.values().stream()
                    .flatMap(pool -> pool.domains().stream())
                    .distinct()
                    .forEach(domain ->
                            Objects.requireNonNull(domains.get(domain)).adopt(merged));
        });
        jvm.adopt(cpu);
        jvm.adopt(memory);
        for (NodeGroup zone : cluster.zones()) {
            ClusterProbe parent = root.adopt(ofPlace(zone, "@zone"));
            zone.nodes().forEach(node -> parent.adopt(ofNode(node)));
        }
    }

    /** The name as an ObjectName can hold it with no quotes. */
    public static String plain(String name) {
        return name.isEmpty() ? "_" : ODD.matcher(name).replaceAll("_");
    }

    public Map<String, ClusterProbe> byId() {
        return Collections.unmodifiableMap(byId);
    }

    /** The id of the probe at a path, each step of which is an id or a name. It throws a {@link Failure} if there is none. */
    public String find(String path) {
        ClusterProbe found = null;
        for (String step : path.strip().replaceAll("^/|/$", "").split("/", -1)) {
            List<ClusterProbe> choices = found == null ? List.copyOf(byId.values()) : found.children;
            String where = found == null ? "; the roots are cluster and jvm" : " below " + found.id;
            found = choices.stream()
                    .filter(probe -> probe.id.equals(step))
                    .findFirst()
                    .or(() -> choices.stream()
                            .filter(probe -> probe.name.equals(step))
                            .findFirst())
                    .orElseThrow(() -> new Failure("there is no probe '" + step + "'" + where));
        }
        return Objects.requireNonNull(found).id;
    }

    /** A pool counts for a domain only on the nodes where it is in it. */
    private Map<String, ClusterProbe> domains(Cluster cluster, String problem) {
        Map<String, List<MergeableFigures>> members = new TreeMap<>();
        cluster.poolsByName().values().stream()
                .flatMap(pools -> pools.values().stream())
                .forEach(pool -> pool.domains()
                        .forEach(domain -> members.computeIfAbsent(domain, unused -> new ArrayList<>())
                                .add(pool.figures())));
        Map<String, ClusterProbe> domains = new LinkedHashMap<>();
        members.forEach((name, figures) -> domains.put(
                name, add(name, "@domain", ClusterLevel.DOMAIN, new Reading(false, problem, figures, null))));
        return domains;
    }

    private ClusterProbe ofNode(Node node) {
        NodeGroup place = Cluster.place(node);
        ClusterProbe probe = ofPlace(place, "@node");
        NodeSnapshot snapshot = node.snapshot();
        if (snapshot != null) {
            snapshot.pools()
                    .forEach((name, pool) -> leaf(
                            probe,
                            Objects.requireNonNull(mergedPools.get(name)),
                            ClusterLevel.NODE_POOL,
                            new Reading(false, "", List.of(pool.figures()), null)));
            leaf(probe, cpu, ClusterLevel.RESOURCE, ofResource(place.cpu(), ""));
            leaf(probe, memory, ClusterLevel.RESOURCE, ofResource(place.memory(), ""));
        }
        return probe;
    }

    private void leaf(ClusterProbe node, ClusterProbe merged, ClusterLevel level, Reading reading) {
        merged.adopt(node.adopt(put(merged.id + "@" + node.id, "@node", merged.name, level, reading)));
    }

    private ClusterProbe ofPlace(NodeGroup place, String suffix) {
        return add(
                place.name(),
                suffix,
                place.level(),
                new Reading(place.missing(), place.problem(), place.figures(), place.shares()));
    }

    private static Reading ofResource(Map<String, Double> values, String problem) {
        return new Reading(values.isEmpty(), problem, List.of(), values);
    }

    private ClusterProbe add(String name, String suffix, ClusterLevel level, Reading reading) {
        return put(plain(name), suffix, name, level, reading);
    }

    /** One whose id is taken steps aside, as in the agent. */
    private ClusterProbe put(String wanted, String suffix, String name, ClusterLevel level, Reading reading) {
        String id = wanted;
        for (int tries = 1; byId.containsKey(id); tries++) {
            id = wanted + suffix + (tries == 1 ? "" : tries);
        }
        ClusterProbe probe = new ClusterProbe(id, name, level, reading);
        byId.put(id, probe);
        return probe;
    }
}
