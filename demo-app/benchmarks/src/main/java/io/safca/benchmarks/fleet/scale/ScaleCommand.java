package io.safca.benchmarks.fleet.scale;

import com.google.gson.Gson;
import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.Percentiles;
import io.safca.demo.figures.ResultTable;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.statistics.descriptive.Max;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark {@code scale}. */
@Command(
        name = "scale",
        description = "The cluster's p99 against that of the pooled samples, and the cost of a refresh of many nodes.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ScaleCommand extends BenchmarkCommand {

    private static final int MOST_NODES = 3000;

    @Option(names = "--nodes", split = ",", defaultValue = "100,1000", description = "The numbers of simulated nodes.")
    List<Integer> sizes;

    @Option(names = "--refreshes", description = "Of each fleet, after the first.")
    int refreshes = 30;

    @Option(names = "--seed", description = "Of the tasks' run times.")
    long seed = 1;

    @Option(names = "--jvm-option", description = "For the console's JVM, as in SAFCA_JAVA_OPTS.")
    List<String> jvmOptions = new ArrayList<>();

    public ScaleCommand() {
        super(ResultsPage.named("fleet"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (refreshes < 1 || sizes.stream().anyMatch(size -> size < 1 || size > MOST_NODES)) {
            throw new IllegalArgumentException("--refreshes must be 1 or more, and --nodes from 1 to " + MOST_NODES);
        }
        try (ProcessGroup processes = new ProcessGroup()) {
            progress().println("Loading real JVMs ...");
            MergedPercentiles merged = MergedPercentiles.measure(processes, seed);
            ResultTable p99 = new ResultTable(MergedPercentiles.HEADINGS);
            merged.rows().forEach(p99::row);
            int bytes = (int) merged.snapshots().stream()
                    .mapToInt(String::length)
                    .average()
                    .orElseThrow();
            report(
                    "scale",
                    Platform.current(),
                    p99.markdown() + "\nA snapshot has " + Cells.count(bytes) + " bytes.\n\n"
                            + costs(processes, merged.snapshots()).markdown());
        }
        return 0;
    }

    private ResultTable costs(ProcessGroup processes, List<String> snapshots) throws IOException, InterruptedException {
        ResultTable table = new ResultTable(
                "Nodes",
                "Refresh, median ms",
                "Slowest, ms",
                "First, ms",
                "Most missing",
                "Live heap, MB",
                "Whole command, ms");
        int most = sizes.stream().reduce(1, Math::max);
        try (SimulatedNodes endpoints = new SimulatedNodes(most, snapshots)) {
            progress().println("Warming the simulated nodes up ...");
            processes.list(endpoints.lines(most));
            var unused = refresh(processes, 3);
            for (int size : sizes) {
                progress().println("Refreshing " + size + " nodes ...");
                processes.list(endpoints.lines(size));
                RefreshTimer.RefreshCost cost = refresh(processes, 1 + refreshes);
                double[] later = cost.millis().stream()
                        .skip(1)
                        .mapToDouble(Double::doubleValue)
                        .toArray();
                table.row(
                        Cells.number(size, 0),
                        Cells.number(Percentiles.interpolated(later, 50), 0),
                        Cells.number(Max.of(later).getAsDouble(), 0),
                        Cells.number(cost.millis().get(0), 0),
                        Cells.number(cost.mostMissing(), 0),
                        Cells.number(cost.heapBytes() / 1e6, 1),
                        Cells.number(wholeCommandMillis(processes), 0));
            }
        }
        return table;
    }

    private RefreshTimer.RefreshCost refresh(ProcessGroup processes, int times) throws IOException {
        ChildProcess child = processes.start(java(
                "-cp",
                MeasuredJvm.CLASS_PATH,
                RefreshTimer.class.getName(),
                processes.nodesFile().toString(),
                Integer.toString(times)));
        RefreshTimer.RefreshCost cost =
                new Gson().fromJson(child.awaitOutput("(?m)^\\{.*}$"), RefreshTimer.RefreshCost.class);
        child.kill();
        return cost;
    }

    /** With the start of its JVM. It counts only if every node answered. */
    private double wholeCommandMillis(ProcessGroup processes) throws IOException, InterruptedException {
        long began = System.nanoTime();
        ChildProcess console = processes.start(
                java("-jar", Project.CONSOLE_JAR.toString(), "fleet", "pools", "--nodes=" + processes.nodesFile()));
        if (console.awaitExit() != 0 || console.output().contains("MISSING")) {
            throw new IOException("fleet pools did without some nodes: " + console.output());
        }
        return (System.nanoTime() - began) / 1e6;
    }

    /** With no other option for the JVM, as the {@code safca} script starts it. */
    private ProcessBuilder java(String... arguments) {
        return JavaCommand.append(JavaCommand.on(JavaCommand.THIS_JDK, jvmOptions), arguments);
    }
}
