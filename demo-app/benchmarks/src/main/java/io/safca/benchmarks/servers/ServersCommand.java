package io.safca.benchmarks.servers;

import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.ResultTable;
import io.safca.servers.SampleServer;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Each part has a region of its own on the page, so that it can be run alone. */
@Command(
        name = "servers",
        description = "Measures real servers without and with the agent, each in a fresh JVM on loopback.")
public final class ServersCommand extends BenchmarkCommand {
    private static final int LONGEST_SOAK = 24 * 60;

    enum ServersPart {
        BURST,
        DATABASE,
        HANG,
        NESTED,
        THROUGHPUT,
        SOAK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<ServersPart> parts = List.of(ServersPart.values());

    @Option(names = "--servers", split = ",", paramLabel = "NAME", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<SampleServer> samples = List.of(SampleServer.SPRING_BOOT, SampleServer.JETTY_12_1, SampleServer.UNDERTOW_2_4);

    @Option(names = "--minutes", description = "The length of the soak.")
    int minutes = 20;

    @Option(names = "--pairs", description = "The pairs of JVMs whose throughput is compared.")
    int pairs = 3;

    @Option(names = "--seconds", description = "How long each one's is measured, after twice as long a warm-up.")
    int seconds = 12;

    @Option(names = "--seed", description = "Decides the arrivals, and the soak's switches.")
    long seed = 1;

    public ServersCommand() {
        super(ResultsPage.named("servers"), "PART");
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (minutes < 1 || minutes > LONGEST_SOAK) {
            throw new IllegalArgumentException("--minutes must be from 1 to " + LONGEST_SOAK + ", not " + minutes);
        }
        if (pairs < 1 || seconds < 1) {
            throw new IllegalArgumentException("--pairs and --seconds must be at least 1");
        }
        for (ServersPart part : parts) {
            progress().println("Measuring " + part + " ...");
            report(part.toString(), Platform.current(), measure(part).markdown());
        }
        return 0;
    }

    private ResultTable measure(ServersPart part) throws IOException, InterruptedException {
        return switch (part) {
            case BURST -> BurstMeasurement.measure(samples, seed);
            case DATABASE -> DatabaseMeasurement.measure(samples, seed);
            case HANG -> HangMeasurement.hang(samples, seed);
            case NESTED -> HangMeasurement.nested();
            case THROUGHPUT -> ThroughputMeasurement.measure(pairs, seconds);
            case SOAK -> SoakMeasurement.measure(samples, minutes, seed);
        };
    }
}
