package io.safca.fleetbench;

import io.safca.benchmarks.text.Durations;
import io.safca.fleetbench.commit.CommitCommand;
import io.safca.fleetbench.scale.ScaleCommand;
import io.safca.fleetbench.share.ShareCommand;
import io.safca.fleetbench.supervise.SuperviseCommand;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point behind the {@code run} script. */
@Command(
        name = "run",
        description =
                "Measures the fleet commands, with real JVMs on loopback. Progress goes to stderr, Markdown to stdout.",
        scope = ScopeType.INHERIT,
        showDefaultValues = true,
        sortOptions = false,
        usageHelpWidth = 110,
        subcommands = {SuperviseCommand.class, ShareCommand.class, CommitCommand.class, ScaleCommand.class})
public final class FleetBenchmarks {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new FleetBenchmarks())
                .registerConverter(Duration.class, Durations::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }
}
