package io.safca.benchmarks.overhead;

import io.safca.benchmarks.jvm.Launcher;
import io.safca.benchmarks.text.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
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
public final class OverheadCommand implements Callable<Integer> {
    private static final TimeValue ITERATION = TimeValue.milliseconds(250);

    private enum Variant {
        BARE,
        AGENT,
        MICROMETER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The cost of a task in one fork: its median iteration's. */
    private record Cost(double nanos, double bytes) {}

    @Option(names = "--rounds", defaultValue = "9", description = "Forks of each variant. A round takes about 16 s.")
    int rounds;

    @Option(names = "--queue", defaultValue = "array", description = "The pool's queue: ${COMPLETION-CANDIDATES}.")
    QueueKind queue;

    @Option(
            names = "--flow",
            defaultValue = "staged",
            description =
                    "staged: one worker starts once a batch is queued, which gives a steady ratio. streamed: two workers compete with the submitter.")
    Flow flow;

    @Mixin
    Launcher launcher;

    @Override
    public Integer call() throws IOException, InterruptedException, RunnerException {
        if (rounds < 1) {
            throw new IllegalArgumentException("--rounds must be at least 1");
        }
        Map<Variant, List<Cost>> costs = new EnumMap<>(Variant.class);
        List<Variant> order = new ArrayList<>(List.of(Variant.values()));
        for (int round = 1; round <= rounds; round++) {
            for (Variant variant : order) {
                Cost cost = fork(variant, round);
                costs.computeIfAbsent(variant, absent -> new ArrayList<>()).add(cost);
                System.err.printf(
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

        Table table = new Table(
                "Pool", "ns a task", "Time / bare", "Middle half of rounds", "Bytes a task", "Over bare", "Targets");
        List<Cost> bare = Objects.requireNonNull(costs.get(Variant.BARE));
        costs.forEach((variant, own) -> table.add(line(variant, own, bare)));
        System.out.printf(
                "%nEmpty tasks, %s, %s queue, median of %d rounds (%s).%n%n%s",
                flow, queue, rounds, launcher.platform(), table);
        return 0;
    }

    private Cost fork(Variant variant, int round) throws IOException, RunnerException {
        List<String> flags = new ArrayList<>(List.of("-Xms256m", "-Xmx256m"));
        if (variant == Variant.AGENT) {
            flags.add(launcher.agentFlag(Launcher.MANAGE_ALL));
        }
        Options options = new OptionsBuilder()
                .include(Pattern.quote(EmptyTasks.class.getName()))
                .param("micrometer", String.valueOf(variant == Variant.MICROMETER))
                .param("queue", queue.name())
                .param("flow", flow.name())
                .jvm(launcher.java())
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
                .output(launcher.log("overhead-" + flow + "-" + queue + "-" + variant + "-round" + round)
                        .toString())
                .build();
        RunResult run = new Runner(options).runSingle();
        return new Cost(
                run.getPrimaryResult().getStatistics().getPercentile(50),
                Objects.requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getStatistics()
                        .getPercentile(50));
    }

    private List<String> line(Variant variant, List<Cost> own, List<Cost> bare) {
        double[] ratios = IntStream.range(0, rounds)
                .mapToDouble(i -> own.get(i).nanos() / bare.get(i).nanos())
                .toArray();
        double ratio = StatUtils.percentile(ratios, 50);
        double extraBytes = median(own, Cost::bytes) - median(bare, Cost::bytes);
        // JMH counts every thread's bytes, the agent's own sampling too. An object for each task would show as 16 or
        // more.
        String targets = Table.target("1.10x", ratio <= 1.1) + "; " + Table.target("0 bytes", extraBytes < 0.5);
        return List.of(
                variant.toString(),
                Table.number(median(own, Cost::nanos), 1),
                Table.number(ratio, 2) + "x",
                Table.number(StatUtils.percentile(ratios, 25), 2) + "-"
                        + Table.number(StatUtils.percentile(ratios, 75), 2) + "x",
                Table.number(median(own, Cost::bytes), 2),
                Table.number(extraBytes, 2),
                variant == Variant.AGENT ? targets : Table.NONE);
    }

    private static double median(List<Cost> costs, ToDoubleFunction<Cost> figure) {
        return StatUtils.percentile(costs.stream().mapToDouble(figure).toArray(), 50);
    }
}
