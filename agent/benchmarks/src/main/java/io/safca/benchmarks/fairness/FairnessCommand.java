package io.safca.benchmarks.fairness;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.Launch;
import io.safca.benchmarks.jvm.Launcher;
import io.safca.benchmarks.text.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Holds two contests: one in which the pools start together, and one in which the second comes late. */
@Command(name = "fairness", description = "Measures the shares that two saturated pools get of one bottleneck.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FairnessCommand implements Callable<Integer> {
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
            defaultValue = Launcher.MANAGE_ALL + ",policy=tcc",
            description = "The agent's options.")
    String agentOptions;

    @Mixin
    Launcher launcher;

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
        Table table = new Table(
                "Start",
                "First's share",
                "Second's share",
                "First's busy threads",
                "Second's busy threads",
                "Bottleneck used",
                "Target");
        table.add(measure("together", Duration.ZERO));
        table.add(measure("second-late", duration.dividedBy(4)));
        System.out.printf(
                "%nPools of %d and %d threads on %d connections, with %s (%s).%n%n%s",
                sizes.get(0), sizes.get(1), connections, agentOptions, launcher.platform(), table);
        return 0;
    }

    private List<String> measure(String name, Duration delay) throws IOException, InterruptedException {
        System.err.println("Running " + name + " for " + duration.toSeconds() + " s ...");
        Contest contest = new Contest(
                sizes.get(0), sizes.get(1), connections, runTime.toNanos(), delay.toNanos(), duration.toNanos());
        Launch launch = new Launch(
                "fairness-" + name,
                List.of(launcher.agentFlag(agentOptions)),
                Contest.class,
                List.of(new Gson().toJson(contest)),
                duration.plusMinutes(1));
        Contest.Outcome outcome = launcher.ask(launch, Contest.Outcome.class);
        double total = (double) (outcome.first().completed() + outcome.second().completed());
        double share = outcome.first().completed() / total;
        return List.of(
                name,
                Table.percent(share, 1),
                Table.percent(1 - share, 1),
                Table.number(outcome.first().meanBusyThreads(), 1),
                Table.number(outcome.second().meanBusyThreads(), 1),
                Table.percent(total / contest.capacity(), 0),
                Table.target("40-60% each", share >= 0.4 && share <= 0.6));
    }
}
