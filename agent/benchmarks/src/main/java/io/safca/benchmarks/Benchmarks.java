package io.safca.benchmarks;

import io.safca.benchmarks.fairness.FairnessCommand;
import io.safca.benchmarks.footprint.FootprintCommand;
import io.safca.benchmarks.overhead.OverheadCommand;
import io.safca.benchmarks.scoreboard.ReportCommand;
import io.safca.benchmarks.scoreboard.ScoreboardCommand;
import io.safca.benchmarks.text.Durations;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point behind the {@code run} script. */
@Command(
        name = "run",
        description = "Measures the SAFCA agent beside its peers. Progress goes to stderr, Markdown to stdout.",
        scope = ScopeType.INHERIT,
        showDefaultValues = true,
        sortOptions = false,
        usageHelpWidth = 110,
        subcommands = {
            ScoreboardCommand.class,
            ReportCommand.class,
            FairnessCommand.class,
            OverheadCommand.class,
            FootprintCommand.class
        })
public final class Benchmarks {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Benchmarks())
                .registerConverter(Duration.class, Durations::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Benchmarks::explain);
    }

    private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
        boolean usage = failure instanceof IllegalArgumentException;
        command.getErr().println(command.getCommandName() + ": " + (usage ? failure.getMessage() : failure));
        return usage ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
    }
}
