package io.safca.console.fleet.cluster;

import static io.safca.protocol.mbean.PoolAttribute.VERDICT;
import static io.safca.protocol.mbean.ProbeAttribute.LEVEL;
import static io.safca.protocol.mbean.ProbeAttribute.PROBLEM;
import static io.safca.protocol.mbean.ProbeAttribute.STATE;

import com.google.gson.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node, a zone or the cluster. Its figures are those of its nodes that answer. */
record NodeGroup(ClusterLevel level, String name, List<Node> nodes) {
    private static final int MOST_NAMED = 5;

    Stream<NodeSnapshot> answers() {
        return nodes.stream().flatMap(Node::answer);
    }

    boolean missing() {
        return nodes.stream().allMatch(Node::missing);
    }

    List<MergeableFigures> figures() {
        return answers().map(NodeSnapshot::total).toList();
    }

    /** Empty if every node answers. */
    String problem() {
        if (level == ClusterLevel.NODE) {
            return nodes.get(0).problem();
        }
        List<String> missing =
                nodes.stream().filter(Node::missing).map(Node::name).toList();
        if (missing.isEmpty()) {
            return "";
        }
        return missing.size() + " of " + nodes.size() + " nodes missing: "
                + missing.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (missing.size() > MOST_NAMED ? " and " + (missing.size() - MOST_NAMED) + " more" : "");
    }

    /** The share of its nodes that answer, then those of CPU and heap that are in use. */
    Map<String, Double> shares() {
        Map<String, Double> shares = new LinkedHashMap<>();
        shares.put("availabilityPercent", 100.0 * answers().count() / Math.max(1, nodes.size()));
        shares.putAll(cpu());
        shares.putAll(memory());
        shares.keySet().removeIf(key -> !key.endsWith("Percent"));
        return shares;
    }

    /** A node weighs as much as it has cores. Empty if none can tell. */
    Map<String, Double> cpu() {
        double cores = sum("cores");
        Map<String, Double> values = new LinkedHashMap<>();
        if (cores > 0) {
            values.put(
                    "cpuPercent",
                    answers()
                                    .mapToDouble(it -> of(it, "cpuPercent") * of(it, "cores"))
                                    .sum()
                            / cores);
            values.put("cpuSeconds", sum("cpuSeconds"));
            values.put("cores", cores);
        }
        return values;
    }

    Map<String, Double> memory() {
        double most = sum("heapMaxBytes");
        Map<String, Double> values = new LinkedHashMap<>();
        if (most > 0) {
            values.put("heapPercent", 100 * sum("heapUsedBytes") / most);
            values.put("heapUsedBytes", sum("heapUsedBytes"));
            values.put("heapMaxBytes", most);
        }
        return values;
    }

    /** One line of {@code fleet top}. What is not known is null. */
    JsonObject summary() {
        boolean missing = missing();
        JsonObject json = MergeableFigures.brief(figures());
        if (missing) {
            MergeableFigures.blank(json);
        }
        Map<String, Double> shares = shares();
        List.of("availabilityPercent", "cpuPercent", "heapPercent")
                .forEach(key -> json.addProperty(key, shares.get(key)));
        json.addProperty(LEVEL.key(), level.name());
        json.addProperty(
                "zone", level == ClusterLevel.CLUSTER ? null : nodes.get(0).zone());
        json.addProperty(STATE.key(), missing ? ClusterProbe.MISSING : ClusterProbe.STARTED);
        json.addProperty(PROBLEM.key(), problem());
        json.addProperty(
                VERDICT.key(),
                missing
                        ? null
                        : VerdictOrder.worst(answers()
                                .flatMap(it -> it.pools().values().stream())
                                .map(NodeSnapshot.Pool::verdict)));
        return AnswerFields.named(name, json);
    }

    private double sum(String resource) {
        return answers().mapToDouble(it -> of(it, resource)).sum();
    }

    private static double of(NodeSnapshot node, String resource) {
        return Objects.requireNonNullElse(node.resources().get(resource), 0.0);
    }
}
