package io.safca.benchmarks.footprint;

import io.safca.benchmarks.jvm.Launch;
import io.safca.benchmarks.jvm.Launcher;
import io.safca.benchmarks.text.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs small programs bare and with the agent, and compares them. */
@Command(
        name = "footprint",
        description = "Measures start-up time, idle CPU, heap for each pool, and MBeans left by short-lived pools.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FootprintCommand implements Callable<Integer> {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final int START_ROUNDS = 5;

    /** Nothing is exported, and no cloud provider is asked about the machine. */
    private static final List<String> OPENTELEMETRY_OFFLINE = List.of(
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-Dotel.resource.providers.aws.enabled=false",
            "-Dotel.resource.providers.azure.enabled=false",
            "-Dotel.resource.providers.gcp.enabled=false");

    /** A collector that leaves no garbage behind, so that the heap in use is exactly what is retained. */
    private static final List<String> EXACT_HEAP =
            List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-Xmx2g", "-Xss256k");

    enum Part {
        START,
        IDLE,
        HEAP,
        CHURN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "Of ${COMPLETION-CANDIDATES}.")
    List<Part> parts = List.of(Part.values());

    @Option(
            names = "--opentelemetry",
            paramLabel = "JAR",
            defaultValue = "${sys:project.root}/agent/benchmarks/target/opentelemetry-javaagent.jar",
            description = "The OpenTelemetry agent.")
    Path openTelemetry;

    @Mixin
    Launcher launcher;

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println("Measured on " + launcher.platform() + ".");
        for (Part part : parts) {
            System.err.println("Measuring " + part + " ...");
            Table table = switch (part) {
                case START -> start();
                case IDLE -> idle();
                case HEAP -> heap();
                case CHURN -> churn();
            };
            System.out.print("\n" + table);
        }
        return 0;
    }

    private Table start() throws IOException, InterruptedException {
        if (!Files.isRegularFile(openTelemetry)) {
            throw new IllegalArgumentException("there is no OpenTelemetry agent at " + openTelemetry);
        }
        List<String> peerFlags = with(OPENTELEMETRY_OFFLINE, "-javaagent:" + openTelemetry);
        Table table = new Table(
                "Start to end, median of " + START_ROUNDS,
                "Bare",
                "Agent",
                "OpenTelemetry",
                "Agent / OpenTelemetry",
                "Target");
        for (Class<?> program : List.of(Trivial.class, OneTask.class)) {
            double[][] millis = new double[3][START_ROUNDS];
            for (int round = 0; round < START_ROUNDS; round++) {
                millis[0][round] = millis(launch(program, "bare", List.of()));
                millis[1][round] = millis(launch(program, "agent", List.of(launcher.agentFlag(""))));
                millis[2][round] = millis(launch(program, "opentelemetry", peerFlags));
            }
            double[] medians = Arrays.stream(millis)
                    .mapToDouble(times -> StatUtils.percentile(times, 50))
                    .toArray();
            double ratio = medians[1] / medians[2];
            table.add(
                    program == Trivial.class ? "print a line" : "print it from a pool",
                    Table.number(medians[0], 0) + " ms",
                    Table.number(medians[1], 0) + " ms",
                    Table.number(medians[2], 0) + " ms",
                    Table.number(ratio, 3) + "x",
                    Table.target("0.1x", ratio <= 0.1));
        }
        return table;
    }

    private Table idle() throws IOException, InterruptedException {
        double bare = launcher.ask(launch(Idle.class, "bare", List.of()), Double.class);
        double agent = launcher.ask(launch(Idle.class, "agent", List.of(managingAgent())), Double.class);
        Table table = new Table("Share of a core", "Bare", "Agent", "Added", "Target");
        table.add(
                "idle, one pool",
                Table.percent(bare, 2),
                Table.percent(agent, 2),
                Table.percent(agent - bare, 2),
                Table.target("under 0.5%", agent - bare < 0.005));
        return table;
    }

    private Table heap() throws IOException, InterruptedException {
        Table table = new Table(
                "Live pools", "MBeans", "Bare, a pool", "Agent, a pool", "Added, a pool", "Added once", "Target");
        double addedAtThousand = 0;
        for (int pools : new int[] {1000, 10_000}) {
            LivePools.Heap bare = livePools(pools, false);
            LivePools.Heap agent = livePools(pools, true);
            double added = agent.bytesPerPool() - bare.bytesPerPool();
            if (pools == 1000) {
                addedAtThousand = added;
            }
            table.add(
                    Table.number(pools, 0),
                    Table.number(agent.mbeans(), 0),
                    kilobytes(bare.bytesPerPool()),
                    kilobytes(agent.bytesPerPool()),
                    kilobytes(added),
                    kilobytes((double) (agent.baselineBytes() - bare.baselineBytes())),
                    pools == 1000
                            ? Table.target("under 30 kB", added < 30_000)
                            // Hash tables grow in steps, which moves the figure by some bytes either way.
                            : Table.target("no higher, within 1%", added <= 1.01 * addedAtThousand));
        }
        return table;
    }

    private LivePools.Heap livePools(int pools, boolean withAgent) throws IOException, InterruptedException {
        Launch launch = withAgent
                ? launch(
                        LivePools.class,
                        pools + "-agent",
                        with(EXACT_HEAP, managingAgent()),
                        String.valueOf(pools),
                        "true")
                : launch(LivePools.class, pools + "-bare", EXACT_HEAP, String.valueOf(pools), "false");
        return launcher.ask(launch, LivePools.Heap.class);
    }

    private Table churn() throws IOException, InterruptedException {
        Launch launch = launch(ShortLivedPools.class, "agent", List.of(launcher.agentFlag("jmx-delay=0s")));
        ShortLivedPools.Beans beans = launcher.ask(launch, ShortLivedPools.Beans.class);
        Table table = new Table("Short-lived pools from one site", "Most MBeans at once", "MBeans left", "Target");
        table.add(
                Table.number(ShortLivedPools.POOLS, 0),
                Table.number(beans.most(), 0),
                Table.number(beans.left(), 0),
                Table.target("one name", beans.most() <= 1));
        return table;
    }

    private String managingAgent() {
        return launcher.agentFlag(Launcher.MANAGE_ALL);
    }

    private double millis(Launch launch) throws IOException, InterruptedException {
        return launcher.time(launch).toNanos() / 1e6;
    }

    private static Launch launch(Class<?> program, String variant, List<String> flags, String... arguments) {
        return new Launch(
                "footprint-" + program.getSimpleName() + "-" + variant, flags, program, List.of(arguments), TIMEOUT);
    }

    private static List<String> with(List<String> flags, String flag) {
        return Stream.concat(flags.stream(), Stream.of(flag)).toList();
    }

    private static String kilobytes(double bytes) {
        return Table.number(bytes / 1000, 2) + " kB";
    }
}
