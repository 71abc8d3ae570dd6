package io.safca.benchmarks.fairness;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.JsonResult;
import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Makes two runs: one in which the pools start together, and one in which the second comes late. */
@Command(name = "fairness", description = "Measures the shares that two saturated pools get of one bottleneck.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FairnessCommand extends BenchmarkCommand {
    @Option(
            names = "--sizes",
            split = ",",
            paramLabel = "SIZE",
            defaultValue = "8,24",
            description = "The two pools' sizes. Without control, their shares follow their sizes.")
    List<Integer> sizes;

    @Option(
            names = "--connections",
            paramLabel = "COUNT",
            defaultValue = "16",
            description = "How many tasks the bottleneck serves at once.")
    int connections;

    @Option(
            names = "--run-time",
            paramLabel = "TIME",
            defaultValue = "10ms",
            description = "How long a task holds a connection.")
    Duration runTime;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            defaultValue = "60s",
            description = "Of each of the two runs. The late pool starts after a quarter; the last half counts.")
    Duration duration;

    @Option(
            names = "--agent-options",
            paramLabel = "OPTIONS",
            defaultValue = MeasuredJvm.MANAGE_ALL + ",policy=tcc",
            description = "The agent's options.")
    String agentOptions;

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public FairnessCommand() {
        super(ResultsPage.named("scoreboard"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (sizes.size() != 2 || sizes.stream().anyMatch(size -> size < 2 || size > 500)) {
            throw new IllegalArgumentException("--sizes takes two sizes from 2 to 500, such as 8,24");
        }
        if (connections < 1) {
            throw new IllegalArgumentException("--connections must be at least 1");
        }
        if (runTime.isZero() || duration.compareTo(runTime.multipliedBy(100)) < 0) {
            throw new IllegalArgumentException(
                    "--run-time must be above zero, and --duration at least 100 times as long");
        }
        ResultTable table = new ResultTable(
                "Start",
                "First's share",
                "Second's share",
                "First's busy threads",
                "Second's busy threads",
                "Bottleneck used",
                "Target");
        table.row(measure("together", Duration.ZERO));
        table.row(measure("second-late", duration.dividedBy(4)));
        report(
                "fairness",
                jvm.platform(),
                "Pools of %d and %d threads share %d connections, with `%s`.\n\n%s"
                        .formatted(sizes.get(0), sizes.get(1), connections, agentOptions, table.markdown()));
        return 0;
    }

    private List<String> measure(String name, Duration delay) throws IOException, InterruptedException {
        progress().println("Running " + name + " for " + duration.toSeconds() + " s ...");
        CompetingPools pools = new CompetingPools(
                sizes.get(0), sizes.get(1), connections, runTime.toNanos(), delay.toNanos(), duration.toNanos());
        ProcessBuilder program =
                jvm.program(CompetingPools.class, List.of(jvm.agentFlag(agentOptions)), new Gson().toJson(pools));
        CompetingPools.BothShares outcome = JsonResult.read(
                MeasuredJvm.run(program, duration.plusMinutes(1), log(name)), CompetingPools.BothShares.class);
        double total = (double) (outcome.first().completed() + outcome.second().completed());
        double share = outcome.first().completed() / total;
        return List.of(
                name,
                Cells.share(share, 1),
                Cells.share(1 - share, 1),
                Cells.number(outcome.first().meanBusyThreads(), 1),
                Cells.number(outcome.second().meanBusyThreads(), 1),
                Cells.share(total / pools.capacity(), 0),
                Cells.target("40-60% each", share >= 0.4 && share <= 0.6));
    }
}
