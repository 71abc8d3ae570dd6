package io.safca.demo.cli;

import io.safca.demo.experiment.Jars;
import io.safca.demo.experiment.ModelExperiment;
import io.safca.demo.server.ServerSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "model", description = "Compare `safca predict` with the real server, whose run times are bursty.")
final class ModelCommand extends Subcommand {
    /** It can finish 1,000 requests a second. */
    private static final ServerSettings SERVER =
            new ServerSettings(20, 40, Duration.ofMillis(20), Duration.ofMillis(40));

    @Parameters(paramLabel = "RATE", description = "Requests a second. The server can finish 1000.")
    List<Integer> rates = List.of(700, 950, 1200);

    @Option(names = "--for", paramLabel = "TIME", defaultValue = "40s", description = "How long to measure each load.")
    Duration length = Duration.ZERO;

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the arrival times.")
    long seed = 1;

    @Option(
            names = "--console",
            paramLabel = "JAR",
            description = "The console's jar, if not the one built beside this jar.")
    @Nullable
    Path console;

    @Mixin
    AgentOption agent = new AgentOption();

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException, URISyntaxException {
        Path jar = Jars.existing(console != null ? console : Jars.builtBeside("jmx-console/target/safca.jar"));
        new ModelExperiment(agent.jars(), jar, SERVER, rates, length, seed).run(out);
    }
}
