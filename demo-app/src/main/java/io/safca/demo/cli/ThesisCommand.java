package io.safca.demo.cli;

import io.safca.demo.experiment.Jars;
import io.safca.demo.experiment.ThesisExperiment;
import io.safca.demo.experiment.ThesisSetup;
import io.safca.demo.experiment.Variant;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "thesis", description = "Repeat the experiment of the SAFCA thesis, and write its figures and plots.")
final class ThesisCommand extends Subcommand {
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

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description = "Where results go, if not to thesis/ beside this jar.")
    @Nullable
    Path folder;

    @Mixin
    AgentOption agent = new AgentOption();

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException, URISyntaxException {
        if (fullScale && speed != null) {
            throw new IllegalArgumentException("give --full-scale or --speed, not both");
        }
        var setup = new ThesisSetup(speed != null ? speed : fullScale ? 1 : DEFAULT_SPEED, bursts, seed);
        Jars jars = agent.jars();
        Path results = folder != null ? folder : jars.demo().resolveSibling("thesis");
        new ThesisExperiment(jars, setup, variants.stream().distinct().sorted().toList(), results).run(out);
    }
}
