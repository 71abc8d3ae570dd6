package io.safca.benchmarks.predict;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.compare.Jars;
import io.safca.demo.server.ServerSettings;
import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "predict", description = "Compares `safca predict` with the real server, whose run times are bursty.")
public final class AccuracyCommand extends BenchmarkCommand {
    /** It can finish 1,000 requests a second. */
    private static final ServerSettings SERVER =
            new ServerSettings(20, 40, Duration.ofMillis(20), Duration.ofMillis(40));

    @Parameters(paramLabel = "RATE", description = "Requests a second. The server can finish 1000.")
    List<Integer> rates = List.of(700, 950, 1200);

    @Option(names = "--for", paramLabel = "TIME", defaultValue = "40s", description = "How long to measure each load.")
    Duration length = Duration.ZERO;

    @Option(
            names = "--seed",
            split = ",",
            paramLabel = "N",
            description = "Seeds of the arrival times, with one run for each.")
    List<Long> seeds = List.of(1L, 2L);

    @Option(names = "--console", paramLabel = "JAR", description = "The console whose models to ask.")
    Path console = Project.CONSOLE_JAR;

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public AccuracyCommand() {
        super(ResultsPage.named("predict"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        var experiment = new ModelExperiment(jvm, Jars.existing(console), SERVER, length, folder());
        report(
                "predict",
                jvm.platform(),
                experiment.run(rates, seeds, progress()).markdown());
        return 0;
    }
}
