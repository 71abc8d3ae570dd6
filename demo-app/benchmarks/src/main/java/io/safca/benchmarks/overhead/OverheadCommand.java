package io.safca.benchmarks.overhead;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.Percentiles;
import io.safca.demo.figures.ResultTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Forks {@link EmptyTasks} in rounds, each variant once a round and in turning order. A ratio is taken within a round,
 * so that a drift in the machine's speed cancels, and the median round is reported.
 */
@Command(
        name = "overhead",
        description = "Measures the time and bytes that the agent and Micrometer add to an empty task.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class OverheadCommand extends BenchmarkCommand {
    private static final TimeValue ITERATION = TimeValue.milliseconds(250);

    private enum Instrumentation {
        BARE,
        AGENT,
        MICROMETER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The cost of a task in one fork: its median iteration's. */
    private record TaskCost(double nanos, double bytes) {}

    @Option(
            names = "--rounds",
            defaultValue = "9",
            description = "Forks of each variant. A round takes about 16 s for each flow.")
    int rounds;

    @Option(names = "--queue", defaultValue = "array", description = "The pool's queue: ${COMPLETION-CANDIDATES}.")
    QueueKind queue;

    @Option(
            names = "--flow",
            split = ",",
            paramLabel = "FLOW",
            description =
                    "staged: one worker starts once a batch is queued, which gives a steady ratio. streamed: two workers compete with the submitter.")
    List<Flow> flows = List.of(Flow.STAGED, Flow.STREAMED);

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public OverheadCommand() {
        super(ResultsPage.named("overhead"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, RunnerException {
        if (rounds < 1) {
            throw new IllegalArgumentException("--rounds must be at least 1");
        }
        Platform platform = jvm.platform();
        ResultTable table = new ResultTable(
                "Flow and pool",
                "ns a task",
                "Time / bare",
                "Middle half of rounds",
                "Bytes a task",
                "Over bare",
                "Targets");
        for (Flow flow : flows) {
            Map<Instrumentation, List<TaskCost>> costs = measure(flow);
            List<TaskCost> bare = Objects.requireNonNull(costs.get(Instrumentation.BARE));
            costs.forEach((variant, own) -> table.row(line(flow, variant, own, bare)));
        }
        report(
                "overhead",
                platform,
                "The queue is of the %s kind, and each figure is the median of %d rounds.\n\n%s"
                        .formatted(queue, rounds, table.markdown()));
        return 0;
    }

    private Map<Instrumentation, List<TaskCost>> measure(Flow flow) throws IOException, RunnerException {
        Map<Instrumentation, List<TaskCost>> costs = new EnumMap<>(Instrumentation.class);
        List<Instrumentation> order = new ArrayList<>(List.of(Instrumentation.values()));
        for (int round = 1; round <= rounds; round++) {
            for (Instrumentation variant : order) {
                TaskCost cost = fork(flow, variant, round);
                costs.computeIfAbsent(variant, absent -> new ArrayList<>()).add(cost);
                progress()
                        .printf(
                                Locale.ROOT,
                                "[%d/%d] %-10s %7.1f ns %6.2f bytes%n",
                                round,
                                rounds,
                                variant,
                                cost.nanos(),
                                cost.bytes());
            }
            Collections.rotate(order, 1);
        }
        return costs;
    }

    private TaskCost fork(Flow flow, Instrumentation variant, int round) throws IOException, RunnerException {
        List<String> flags = new ArrayList<>(List.of("-Xms256m", "-Xmx256m"));
        if (variant == Instrumentation.AGENT) {
            flags.add(jvm.agentFlag(MeasuredJvm.MANAGE_ALL));
        }
        Options options = new OptionsBuilder()
                .include(Pattern.quote(EmptyTasks.class.getName()))
                .param("micrometer", String.valueOf(variant == Instrumentation.MICROMETER))
                .param("queue", queue.name())
                .param("flow", flow.name())
                .jvm(jvm.java(List.of()).command().get(0))
                .jvmArgs(flags.toArray(String[]::new))
                .forks(1)
                // Long enough for the agent to publish its MBeans, which it does after two seconds.
                .warmupIterations(10)
                .warmupTime(ITERATION)
                .measurementIterations(8)
                .measurementTime(ITERATION)
                .timeout(TimeValue.seconds(30))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .output(log(flow + "-" + queue + "-" + variant + "-round" + round)
                        .toString())
                .build();
        RunResult run = new Runner(options).runSingle();
        return new TaskCost(
                run.getPrimaryResult().getStatistics().getPercentile(50),
                Objects.requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getStatistics()
                        .getPercentile(50));
    }

    private List<String> line(Flow flow, Instrumentation variant, List<TaskCost> own, List<TaskCost> bare) {
        double[] ratios = IntStream.range(0, rounds)
                .mapToDouble(i -> own.get(i).nanos() / bare.get(i).nanos())
                .toArray();
        double ratio = Percentiles.interpolated(ratios, 50);
        double extraBytes = median(own, TaskCost::bytes) - median(bare, TaskCost::bytes);
        // JMH counts every thread's bytes, the agent's own sampling too. An object for each task would show as 16 or
        // more.
        String targets = Cells.target("1.10x", ratio <= 1.1) + "; " + Cells.target("0 bytes", extraBytes < 0.5);
        return List.of(
                flow + ", " + variant,
                Cells.number(median(own, TaskCost::nanos), 1),
                Cells.number(ratio, 2) + "x",
                Cells.number(Percentiles.interpolated(ratios, 25), 2) + "-"
                        + Cells.number(Percentiles.interpolated(ratios, 75), 2) + "x",
                Cells.number(median(own, TaskCost::bytes), 2),
                Cells.number(extraBytes, 2),
                variant == Instrumentation.AGENT ? targets : Cells.NONE);
    }

    private static double median(List<TaskCost> costs, ToDoubleFunction<TaskCost> figure) {
        return Percentiles.interpolated(costs.stream().mapToDouble(figure).toArray(), 50);
    }
}
