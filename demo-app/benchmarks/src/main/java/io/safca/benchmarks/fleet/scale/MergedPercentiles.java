package io.safca.benchmarks.fleet.scale;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.benchmarks.fleet.DemoNode;
import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.console.connection.JolokiaRequest;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.Percentiles;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Real JVMs of very different speeds: the p99 that {@code fleet pools} prints, against that of all their tasks together. */
record MergedPercentiles(List<List<String>> rows, List<String> snapshots) {
    static final List<String> HEADINGS = List.of(
            "Pool", "Time", "Tasks", "Pooled samples, ms", "Merged, ms", "Difference", "Mean of the nodes' p99, ms");

    /** The tasks of each pool, and their mean run time in milliseconds. The slowest node has the fewest. */
    private static final List<List<String>> NODES =
            List.of(List.of("1200", "4"), List.of("900", "10"), List.of("600", "25"), List.of("90", "250"));

    private static final List<String> TIMES = List.of("run", "response");

    static MergedPercentiles measure(ProcessGroup processes, long seed) throws IOException, InterruptedException {
        List<ChildProcess> nodes = start(processes, seed);
        for (ChildProcess node : nodes) {
            node.tell("");
        }
        List<String> outputs = new ArrayList<>();
        for (ChildProcess node : nodes) {
            node.awaitOutput(TimedNode.DONE);
            outputs.add(node.output());
        }
        ChildProcess console = processes.console("pools", "--json");
        if (console.awaitExit() != 0) {
            throw new IOException("fleet pools failed: " + console.output());
        }
        List<List<String>> rows = new ArrayList<>();
        for (JsonElement pool : JsonParser.parseString(console.output()).getAsJsonArray()) {
            if (TimedNode.POOLS.contains(pool.getAsJsonObject().get("name").getAsString())) {
                TIMES.forEach(time -> rows.add(compare(pool.getAsJsonObject(), time, outputs)));
            }
        }
        List<String> snapshots = processes
                .fleet()
                .watch(JolokiaRequest.manager(ManagerMXBean::snapshot), JsonElement::getAsString)
                .refresh()
                .stream()
                .map(reply -> reply.answer().orElseThrow())
                .toList();
        nodes.forEach(ChildProcess::kill);
        return new MergedPercentiles(rows, snapshots);
    }

    private static List<ChildProcess> start(ProcessGroup processes, long seed) throws IOException {
        List<ChildProcess> nodes = new ArrayList<>();
        for (List<String> load : NODES) {
            nodes.add(processes.start(JavaCommand.append(
                    processes.javaWithAgent(""),
                    "-cp",
                    MeasuredJvm.CLASS_PATH,
                    TimedNode.class.getName(),
                    Long.toString(seed + nodes.size()),
                    load.get(0),
                    load.get(1))));
        }
        List<String> urls = new ArrayList<>();
        for (ChildProcess node : nodes) {
            urls.add(DemoNode.jolokiaUrl(node));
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
                Cells.number(truth, 2),
                Cells.number(merged, 2),
                String.format(Locale.ROOT, "%+.2f%%", 100 * (merged / truth - 1)),
                Cells.number(
                        byNode.stream()
                                .mapToDouble(MergedPercentiles::p99)
                                .average()
                                .orElseThrow(),
                        2));
    }

    private static double p99(List<Double> samples) {
        return Percentiles.nearestRank(
                samples.stream().mapToDouble(Double::doubleValue).toArray(), 99);
    }
}
