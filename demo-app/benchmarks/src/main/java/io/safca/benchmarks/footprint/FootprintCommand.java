package io.safca.benchmarks.footprint;

import io.safca.benchmarks.jvm.JsonResult;
import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.Percentiles;
import io.safca.demo.figures.ResultTable;
import io.safca.protocol.state.Snapshot;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs small programs bare and with the agent, and compares them. */
@Command(
        name = "footprint",
        description =
                "Measures start-up time, idle CPU, heap for each pool, a scrape, and MBeans left by short-lived pools.")
public final class FootprintCommand extends BenchmarkCommand {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final int START_ROUNDS = 5;
    private static final int MANY_POOLS = 10_000;

    /** Nothing is exported, and no cloud provider is asked about the machine. */
    private static final List<String> OPENTELEMETRY_OFFLINE = List.of(
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-Dotel.resource.providers.aws.enabled=false",
            "-Dotel.resource.providers.azure.enabled=false",
            "-Dotel.resource.providers.gcp.enabled=false");

    /** A collector that leaves no garbage behind, so that the heap in use is exactly what is retained. */
    private static final List<String> EXACT_HEAP = List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-Xss256k");

    enum FootprintPart {
        START,
        IDLE,
        HEAP,
        SCRAPE,
        CHURN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "Of ${COMPLETION-CANDIDATES}.")
    List<FootprintPart> parts = List.of(FootprintPart.values());

    @Option(names = "--opentelemetry", paramLabel = "JAR", description = "The OpenTelemetry agent.")
    Path openTelemetry = Project.ROOT.resolve("demo-app/benchmarks/target/opentelemetry-javaagent.jar");

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public FootprintCommand() {
        super(ResultsPage.named("overhead"), "--parts");
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Platform platform = jvm.platform();
        for (FootprintPart part : parts) {
            progress().println("Measuring " + part + " ...");
            ResultTable table = switch (part) {
                case START -> start();
                case IDLE -> idle();
                case HEAP -> heap();
                case SCRAPE -> scrape();
                case CHURN -> churn();
            };
            report("footprint-" + part, platform, table.markdown());
        }
        return 0;
    }

    private ResultTable start() throws IOException, InterruptedException {
        if (!Files.isRegularFile(openTelemetry)) {
            throw new IllegalArgumentException("there is no OpenTelemetry agent at " + openTelemetry);
        }
        List<String> peerFlags = with(OPENTELEMETRY_OFFLINE, "-javaagent:" + openTelemetry);
        ResultTable table = new ResultTable(
                "Start to end, median of " + START_ROUNDS,
                "Bare",
                "Agent",
                "OpenTelemetry",
                "Agent / OpenTelemetry",
                "Target");
        for (Class<?> program : List.of(OneLine.class, OneTask.class)) {
            double[][] millis = new double[3][START_ROUNDS];
            for (int round = 0; round < START_ROUNDS; round++) {
                millis[0][round] = millis(program, "bare", List.of());
                millis[1][round] = millis(program, "agent", List.of(jvm.agentFlag("")));
                millis[2][round] = millis(program, "opentelemetry", peerFlags);
            }
            double[] medians = Arrays.stream(millis)
                    .mapToDouble(times -> Percentiles.interpolated(times, 50))
                    .toArray();
            double ratio = medians[1] / medians[2];
            table.row(
                    program == OneLine.class ? "print a line" : "print it from a pool",
                    Cells.number(medians[0], 0) + " ms",
                    Cells.number(medians[1], 0) + " ms",
                    Cells.number(medians[2], 0) + " ms",
                    Cells.number(ratio, 3) + "x",
                    Cells.target("0.1x", ratio <= 0.1));
        }
        return table;
    }

    private ResultTable idle() throws IOException, InterruptedException {
        double bare = ask(jvm.program(IdlePool.class, List.of()), "idle-bare", Double.class);
        double agent = ask(jvm.program(IdlePool.class, List.of(managingAgent())), "idle-agent", Double.class);
        ResultTable table = new ResultTable("Share of a core", "Bare", "Agent", "Added", "Target");
        table.row(
                "idle, one pool",
                Cells.share(bare, 2),
                Cells.share(agent, 2),
                Cells.share(agent - bare, 2),
                Cells.target("under 0.5%", agent - bare < 0.005));
        return table;
    }

    private ResultTable heap() throws IOException, InterruptedException {
        ResultTable table = new ResultTable(
                "Added heap, a pool",
                "Pool MBeans",
                "Bare, a pool",
                "Just used",
                "Idle",
                "After a search",
                "Once",
                "Target, idle");
        for (int pools : new int[] {1000, MANY_POOLS}) {
            LivePools.Heap bare = livePools(pools, false);
            LivePools.Heap agent = livePools(pools, true);
            double idle = agent.idle() - bare.idle();
            table.row(
                    Cells.number(pools, 0) + " pools",
                    Cells.number(agent.mbeans(), 0),
                    kilobytes(bare.idle()),
                    kilobytes(agent.justUsed() - bare.justUsed()),
                    kilobytes(idle),
                    kilobytes(agent.searched() - bare.searched()),
                    kilobytes((double) (agent.baselineBytes() - bare.baselineBytes())),
                    Cells.target("under 4 kB", idle < 4000));
        }
        return table;
    }

    private ResultTable scrape() throws IOException, InterruptedException {
        ResultTable table = new ResultTable(
                "Pools, in a heap of 128 MB", "Size of a scrape", "The first", "Median of the rest", "Target");
        for (int pools : new int[] {Snapshot.MOST_POOLS, MANY_POOLS}) {
            String port = String.valueOf(Ports.free());
            List<String> flags =
                    List.of("-Xmx128m", "-Xss256k", jvm.agentFlag(MeasuredJvm.MANAGE_ALL + ",port=" + port));
            ScrapedPools.Scrapes scrapes = ask(
                    jvm.program(ScrapedPools.class, flags, String.valueOf(pools), port),
                    "scrape-" + pools,
                    ScrapedPools.Scrapes.class);
            double[] rest = scrapes.millis().stream()
                    .skip(1)
                    .mapToDouble(millis -> millis)
                    .toArray();
            table.row(
                    Cells.number(pools, 0),
                    kilobytes((double) scrapes.bytes()),
                    Cells.number(scrapes.millis().get(0), 0) + " ms",
                    Cells.number(Percentiles.interpolated(rest, 50), 0) + " ms",
                    Cells.target("each within 1 s", Collections.max(scrapes.millis()) < 1000));
        }
        return table;
    }

    private LivePools.Heap livePools(int pools, boolean withAgent) throws IOException, InterruptedException {
        List<String> flags = withAgent ? with(EXACT_HEAP, managingAgent()) : EXACT_HEAP;
        return ask(
                jvm.program(LivePools.class, flags, String.valueOf(pools), String.valueOf(withAgent)),
                "heap-" + pools + (withAgent ? "-agent" : "-bare"),
                LivePools.Heap.class);
    }

    private ResultTable churn() throws IOException, InterruptedException {
        ShortLivedPools.Beans beans = ask(
                jvm.program(ShortLivedPools.class, List.of(jvm.agentFlag("jmx-delay=0s"))),
                "churn",
                ShortLivedPools.Beans.class);
        ResultTable table =
                new ResultTable("Short-lived pools from one site", "Most MBeans at once", "MBeans left", "Target");
        table.row(
                Cells.number(ShortLivedPools.POOLS, 0),
                Cells.number(beans.most(), 0),
                Cells.number(beans.left(), 0),
                Cells.target("one name", beans.most() <= 1));
        return table;
    }

    private String managingAgent() {
        return jvm.agentFlag(MeasuredJvm.MANAGE_ALL);
    }

    /** With no library on its class path, which the JVM would open in its search for an agent's classes. */
    private double millis(Class<?> main, String variant, List<String> flags) throws IOException, InterruptedException {
        ProcessBuilder program = JavaCommand.append(
                jvm.java(flags), "-cp", JavaCommand.locationOf(main).toString(), main.getName());
        Path log = log("start-" + main.getSimpleName() + "-" + variant);
        long start = System.nanoTime();
        MeasuredJvm.run(program, TIMEOUT, log);
        return (System.nanoTime() - start) / 1e6;
    }

    private <T> T ask(ProcessBuilder program, String name, Class<T> type) throws IOException, InterruptedException {
        return JsonResult.read(MeasuredJvm.run(program, TIMEOUT, log(name)), type);
    }

    private static List<String> with(List<String> flags, String flag) {
        return Stream.concat(flags.stream(), Stream.of(flag)).toList();
    }

    private static String kilobytes(double bytes) {
        return Cells.number(bytes / 1000, 2) + " kB";
    }
}
