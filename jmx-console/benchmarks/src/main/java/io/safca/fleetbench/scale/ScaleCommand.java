package io.safca.fleetbench.scale;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.text.Table;
import io.safca.fleetbench.process.Child;
import io.safca.fleetbench.process.ProcessGroup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The benchmark {@code scale}. */
@Command(
        name = "scale",
        description = "The cluster's p99 against that of the pooled samples, and the cost of a refresh of many nodes.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ScaleCommand implements Callable<Integer> {
    static final String CLASS_PATH =
            Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString();

    private static final int MOST_NODES = 3000;

    @Spec
    CommandSpec spec;

    @Option(names = "--nodes", split = ",", defaultValue = "100,1000", description = "The numbers of simulated nodes.")
    List<Integer> sizes;

    @Option(names = "--refreshes", description = "Of each fleet, after the first.")
    int refreshes = 30;

    @Option(names = "--seed", description = "Of the tasks' run times.")
    long seed = 1;

    @Option(names = "--jvm-option", description = "For the console's JVM, as in SAFCA_JAVA_OPTS.")
    List<String> jvmOptions = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (refreshes < 1 || sizes.stream().anyMatch(size -> size < 1 || size > MOST_NODES)) {
            throw new ParameterException(
                    spec.commandLine(), "--refreshes must be 1 or more, and --nodes from 1 to " + MOST_NODES);
        }
        try (ProcessGroup processes = new ProcessGroup()) {
            System.err.println("Loading real JVMs ...");
            Exactness exactness = Exactness.measure(processes, seed);
            Table p99 = new Table(Exactness.HEADINGS);
            exactness.rows().forEach(p99::add);
            int bytes = (int) exactness.snapshots().stream()
                    .mapToInt(String::length)
                    .average()
                    .orElseThrow();
            System.out.printf("%s; a snapshot has %,d bytes.%n%n%s%n", Platform.current(), bytes, p99);
            System.out.print(costs(processes, exactness.snapshots()));
        }
        return 0;
    }

    private Table costs(ProcessGroup processes, List<String> snapshots) throws IOException, InterruptedException {
        Table table = new Table(
                "Nodes",
                "Refresh, median ms",
                "Slowest, ms",
                "First, ms",
                "Most missing",
                "Live heap, MB",
                "Whole command, ms");
        int most = sizes.stream().reduce(1, Math::max);
        try (Endpoints endpoints = new Endpoints(most, snapshots)) {
            System.err.println("Warming the simulated nodes up ...");
            processes.list(endpoints.lines(most));
            var unused = refresh(processes, 3);
            for (int size : sizes) {
                System.err.println("Refreshing " + size + " nodes ...");
                processes.list(endpoints.lines(size));
                Refresher.Cost cost = refresh(processes, 1 + refreshes);
                List<Double> later = cost.millis().stream().skip(1).sorted().toList();
                table.add(
                        Table.number(size, 0),
                        Table.number(later.get(later.size() / 2), 0),
                        Table.number(later.get(later.size() - 1), 0),
                        Table.number(cost.millis().get(0), 0),
                        Table.number(cost.mostMissing(), 0),
                        Table.number(cost.heapBytes() / 1e6, 1),
                        Table.number(wholeCommandMillis(processes), 0));
            }
        }
        return table;
    }

    private Refresher.Cost refresh(ProcessGroup processes, int times) throws IOException, InterruptedException {
        Child child = processes.start(java(
                "-cp",
                CLASS_PATH,
                Refresher.class.getName(),
                processes.nodesFile().toString(),
                Integer.toString(times)));
        Refresher.Cost cost =
                new Gson().fromJson(child.awaitOutput("(?m)^\\{.*}$").group(), Refresher.Cost.class);
        child.close();
        return cost;
    }

    /** With the start of its JVM. It counts only if every node answered. */
    private double wholeCommandMillis(ProcessGroup processes) throws IOException, InterruptedException {
        long began = System.nanoTime();
        Child console = processes.start(java(
                "-jar", ProcessGroup.CONSOLE_JAR.toString(), "fleet", "pools", "--nodes=" + processes.nodesFile()));
        if (console.awaitExit() != 0 || console.output().contains("MISSING")) {
            throw new IOException("fleet pools did without some nodes: " + console.output());
        }
        return (System.nanoTime() - began) / 1e6;
    }

    /** With no other option for the JVM, as the {@code safca} script starts it. */
    private List<String> java(String... arguments) {
        List<String> command = new ArrayList<>(ProcessGroup.java().subList(0, 1));
        command.addAll(jvmOptions);
        command.addAll(List.of(arguments));
        return command;
    }
}
