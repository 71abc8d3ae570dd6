package io.safca.fleetbench.scale;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.connection.JolokiaRequest;
import io.safca.fleetbench.process.Child;
import io.safca.fleetbench.process.ProcessGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Real JVMs of very different speeds: the p99 that {@code fleet pools} prints, against that of all their tasks together. */
record Exactness(List<List<String>> rows, List<String> snapshots) {
    static final List<String> HEADINGS = List.of(
            "Pool", "Time", "Tasks", "Pooled samples, ms", "Merged, ms", "Difference", "Mean of the nodes' p99, ms");

    /** The tasks of each pool, and their mean run time in milliseconds. The slowest node has the fewest. */
    private static final List<List<String>> NODES =
            List.of(List.of("1200", "4"), List.of("900", "10"), List.of("600", "25"), List.of("90", "250"));

    private static final List<String> TIMES = List.of("run", "response");

    static Exactness measure(ProcessGroup processes, long seed) throws IOException, InterruptedException {
        List<Child> nodes = start(processes, seed);
        for (Child node : nodes) {
            node.process().getOutputStream().write('\n');
            node.process().getOutputStream().flush();
        }
        List<String> outputs = new ArrayList<>();
        for (Child node : nodes) {
            node.awaitOutput(TimedNode.DONE);
            outputs.add(node.output());
        }
        Child console = processes.console("pools", "--json");
        if (console.awaitExit() != 0) {
            throw new IOException("fleet pools failed: " + console.output());
        }
        List<List<String>> rows = new ArrayList<>();
        for (JsonElement pool : JsonParser.parseString(console.output()).getAsJsonArray()) {
            if (TimedNode.POOLS.contains(pool.getAsJsonObject().get("name").getAsString())) {
                TIMES.forEach(time -> rows.add(compare(pool.getAsJsonObject(), time, outputs)));
            }
        }
        List<String> snapshots =
                processes.fleet().watch(JolokiaRequest.manager("snapshot"), JsonElement::getAsString).refresh().stream()
                        .map(reply -> reply.answer().orElseThrow())
                        .toList();
        nodes.forEach(Child::close);
        return new Exactness(rows, snapshots);
    }

    private static List<Child> start(ProcessGroup processes, long seed) throws IOException, InterruptedException {
        List<Child> nodes = new ArrayList<>();
        for (List<String> load : NODES) {
            nodes.add(processes.start(ProcessGroup.java(
                    "-javaagent:" + ProcessGroup.AGENT_JAR + "=port=0,jmx-delay=1ms,password-file="
                            + processes.passwordFile(),
                    "-cp",
                    ScaleCommand.CLASS_PATH,
                    TimedNode.class.getName(),
                    Long.toString(seed + nodes.size()),
                    load.get(0),
                    load.get(1))));
        }
        List<String> urls = new ArrayList<>();
        for (Child node : nodes) {
            urls.add(node.awaitOutput("Jolokia listens on (\\S+) ").group(1));
        }
        processes.list(urls);
        return nodes;
    }

    private static List<String> compare(JsonObject pool, String time, List<String> outputs) {
        String name = pool.get("name").getAsString();
        Pattern task = Pattern.compile("task " + name + " (\\d+) (\\d+)");
        List<List<Double>> byNode = outputs.stream()
                .map(output -> task.matcher(output)
                        .results()
                        .map(line -> Long.parseLong(line.group(1 + TIMES.indexOf(time))) / 1e6)
                        .toList())
                .toList();
        List<Double> pooled = byNode.stream().flatMap(List::stream).toList();
        double truth = p99(pooled);
        double merged = pool.get(time + "P99Millis").getAsDouble();
        return List.of(
                name,
                time,
                Integer.toString(pooled.size()),
                String.format(Locale.ROOT, "%.2f", truth),
                String.format(Locale.ROOT, "%.2f", merged),
                String.format(Locale.ROOT, "%+.2f%%", 100 * (merged / truth - 1)),
                String.format(
                        Locale.ROOT,
                        "%.2f",
                        byNode.stream().mapToDouble(Exactness::p99).average().orElseThrow()));
    }

    /** By the nearest rank, as a histogram's is. */
    private static double p99(List<Double> samples) {
        return samples.stream().sorted().toList().get((99 * samples.size() + 99) / 100 - 1);
    }
}
