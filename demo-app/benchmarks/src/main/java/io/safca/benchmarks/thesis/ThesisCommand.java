package io.safca.benchmarks.thesis;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.Plot;
import io.safca.benchmarks.results.ResultsPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "thesis", description = "Repeats the experiment of the SAFCA thesis.")
public final class ThesisCommand extends BenchmarkCommand {
    /** At 10, DTC starts 2,000 threads a second, which two cores barely manage. */
    private static final int DEFAULT_SPEED = 5;

    @Parameters(
            paramLabel = "VARIANT",
            showDefaultValue = Visibility.NEVER,
            description = "Any of ${COMPLETION-CANDIDATES}. All by default.")
    List<Variant> variants = List.of(Variant.values());

    @Option(
            names = "--speed",
            paramLabel = "N",
            description = {"Run the clock N times as fast as the thesis did.", "  Default: " + DEFAULT_SPEED})
    @Nullable
    Integer speed;

    @Option(names = "--full-scale", description = "Use the thesis's own clock: about 25 minutes in all.")
    boolean fullScale;

    @Option(names = "--bursts", paramLabel = "N", description = "Bursts in each run.")
    int bursts = 1;

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the phases' lengths and the arrival times.")
    long seed = 1;

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public ThesisCommand() {
        super(ResultsPage.named("thesis"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (fullScale && speed != null) {
            throw new IllegalArgumentException("give --full-scale or --speed, not both");
        }
        var setup = new ThesisSetup(speed != null ? speed : fullScale ? 1 : DEFAULT_SPEED, bursts, seed);
        Path folder = folder();
        Platform platform = jvm.platform();
        List<ThesisResult> results = new ThesisExperiment(
                        jvm, setup, variants.stream().distinct().sorted().toList(), folder)
                .run(progress());
        String summary = ThesisReport.summary(setup, results);
        Files.writeString(folder.resolve("summary.txt"), summary);
        ThesisReport.writeCsv(results, folder.resolve("intervals.csv"));
        // The files come before the plots, which need fonts that a minimal system may lack.
        List<Plot> plots = ThesisPlots.draw(results, folder);
        if (results.stream().anyMatch(ThesisResult::fellBehind)) {
            print(summary);
            leavePage("the figures measure the machine");
        } else {
            report("thesis", platform, summary, plots);
        }
        progress().println("The figures, the plots and the agent's logs are in " + folder);
        return 0;
    }
}
