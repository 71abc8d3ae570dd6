package io.safca.servers.benchmark;

import io.safca.demo.experiment.Table;
import io.safca.servers.Sample;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The entry point. Exits with 0, 1 if a run failed, or 2 on bad usage. */
@Command(
        name = "servers/run",
        description = "Measures real servers without and with the agent, each in a fresh JVM on loopback.",
        showDefaultValues = true,
        usageHelpWidth = 100)
@SuppressWarnings("NullAway.Init") // picocli sets spec.
public final class Benchmark implements Callable<Integer> {
    private static final int LONGEST_SOAK = 24 * 60;

    enum Figure {
        BURST,
        DATABASE,
        HANG,
        NESTED,
        SOAK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FIGURE", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Figure> figures = List.of(Figure.values());

    @Option(names = "--servers", split = ",", paramLabel = "NAME", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Sample> samples = List.of(Sample.SPRING_BOOT, Sample.JETTY_12_1, Sample.UNDERTOW_2_4);

    @Option(names = "--minutes", description = "The length of the soak.")
    int minutes = 20;

    @Option(names = "--seed", description = "Decides the arrivals, and the soak's switches.")
    long seed = 1;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (minutes < 1 || minutes > LONGEST_SOAK) {
            throw new ParameterException(
                    spec.commandLine(), "--minutes must be from 1 to " + LONGEST_SOAK + ", not " + minutes);
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println("JDK " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores");
        for (Figure figure : figures) {
            out.println("\nMeasuring " + figure + " ...");
            try {
                measure(figure).print(out);
            } catch (IOException e) {
                spec.commandLine().getErr().println("servers/run: " + e.getMessage());
                return ExitCode.SOFTWARE;
            }
        }
        return ExitCode.OK;
    }

    private Table measure(Figure figure) throws IOException, InterruptedException {
        return switch (figure) {
            case BURST -> Burst.measure(samples, seed);
            case DATABASE -> Database.measure(samples, seed);
            case HANG -> Standstills.hang(samples, seed);
            case NESTED -> Standstills.nested();
            case SOAK -> Soak.measure(samples, minutes, seed);
        };
    }
}
