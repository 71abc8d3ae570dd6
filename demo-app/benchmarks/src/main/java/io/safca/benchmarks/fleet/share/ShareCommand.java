package io.safca.benchmarks.fleet.share;

import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The peer is the best of the even splits around the knee, which only someone who knows the knee could choose. */
@Command(
        name = "share",
        description = "Nodes on one thrashing database: fixed splits, each node alone, and `fleet budget`.")
public final class ShareCommand extends BenchmarkCommand {
    private static final Duration FIXED_SETTLES = Duration.ofSeconds(3);

    @Option(names = "--sizes", split = ",", paramLabel = "N", description = "The size of each node's pool.")
    List<Integer> sizes = List.of(6, 12, 24, 48);

    @Option(names = "--knee", paramLabel = "N", description = "Past so many queries at once, the database thrashes.")
    int knee = 36;

    @Option(
            names = "--service-time",
            paramLabel = "TIME",
            defaultValue = "50ms",
            description = "Of a query, below the knee.")
    Duration serviceTime = Duration.ZERO;

    @Option(
            names = "--settle",
            paramLabel = "TIME",
            defaultValue = "60s",
            description = "Under load, before measuring.")
    Duration settle = Duration.ZERO;

    @Option(
            names = "--measure",
            paramLabel = "TIME",
            defaultValue = "60s",
            description = "A fixed split gets a quarter.")
    Duration measure = Duration.ZERO;

    @Option(
            names = "--only",
            paramLabel = "TEXT",
            description = "Beside the fixed splits, only rows with this in their name.")
    String only = "";

    @Option(names = "--seed", paramLabel = "N", description = "Of the arrivals.")
    long seed = 1;

    public ShareCommand() {
        super(ResultsPage.named("fleet"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<NodeSetup> contenders = new ArrayList<>();
        int even = knee / sizes.size();
        IntStream.rangeClosed(Math.max(2, even - 1), even + 1)
                .forEach(threads -> contenders.add(NodeSetup.fixed(sizes.size(), threads)));
        NodeSetup.adaptive(sizes, knee).stream()
                .filter(each -> each.name().contains(only))
                .forEach(contenders::add);
        SharedDatabaseRun trial = new SharedDatabaseRun(knee, serviceTime, seed);
        Map<NodeSetup, double[]> results = new LinkedHashMap<>();
        for (NodeSetup each : contenders) {
            progress().println(each.name() + " ...");
            results.put(
                    each,
                    each.adapts()
                            ? trial.run(each, settle, measure)
                            : trial.run(each, FIXED_SETTLES, measure.dividedBy(4)));
        }
        report("share", Platform.current(), table(results).markdown());
        return 0;
    }

    private static ResultTable table(Map<NodeSetup, double[]> results) {
        double best = results.entrySet().stream()
                .filter(each -> !each.getKey().adapts())
                .mapToDouble(each -> DoubleStream.of(each.getValue()).sum())
                .max()
                .orElseThrow();
        ResultTable table = new ResultTable(
                "Nodes", "Tasks a second", "Of the best fixed split", "Poorest node, of a fair share", "Target");
        results.forEach((contender, rates) -> {
            double total = DoubleStream.of(rates).sum();
            double poorest = DoubleStream.of(rates).min().orElseThrow() / (total / rates.length);
            table.row(
                    contender.name(),
                    Cells.number(total, 0),
                    Cells.share(total / best, 1),
                    Cells.share(poorest, 0),
                    contender.budget() == null
                            ? Cells.NONE
                            : Cells.target("90%, 50%", total >= 0.9 * best && poorest >= 0.5));
        });
        return table;
    }
}
