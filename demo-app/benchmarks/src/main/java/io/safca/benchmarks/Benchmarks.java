package io.safca.benchmarks;

import io.safca.benchmarks.fairness.FairnessCommand;
import io.safca.benchmarks.fleet.commit.CommitCommand;
import io.safca.benchmarks.fleet.peers.PeersCommand;
import io.safca.benchmarks.fleet.scale.ScaleCommand;
import io.safca.benchmarks.fleet.share.ShareCommand;
import io.safca.benchmarks.fleet.supervise.SuperviseCommand;
import io.safca.benchmarks.footprint.FootprintCommand;
import io.safca.benchmarks.incidents.IncidentsCommand;
import io.safca.benchmarks.incidents.IncidentsPageCommand;
import io.safca.benchmarks.overhead.OverheadCommand;
import io.safca.benchmarks.predict.AccuracyCommand;
import io.safca.benchmarks.scoreboard.DeadlineCommand;
import io.safca.benchmarks.scoreboard.SavedResultsCommand;
import io.safca.benchmarks.scoreboard.ScoreboardCommand;
import io.safca.benchmarks.servers.ServersCommand;
import io.safca.benchmarks.thesis.ThesisCommand;
import io.safca.demo.cli.DurationConverter;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point behind the {@code run} script. Exits with 0, 1 if a run failed, or 2 on bad usage. */
@Command(
        name = "run",
        description = {
            "Measures SAFCA beside its peers. Progress goes to stderr, and Markdown to stdout.",
            "A whole run with the defaults also rewrites its figures in docs/results."
        },
        scope = ScopeType.INHERIT,
        showDefaultValues = true,
        sortOptions = false,
        usageHelpWidth = 110,
        subcommands = {
            ScoreboardCommand.class,
            SavedResultsCommand.class,
            IncidentsCommand.class,
            IncidentsPageCommand.class,
            DeadlineCommand.class,
            FairnessCommand.class,
            OverheadCommand.class,
            FootprintCommand.class,
            ServersCommand.class,
            ThesisCommand.class,
            AccuracyCommand.class,
            CommitCommand.class,
            ScaleCommand.class,
            PeersCommand.class,
            ShareCommand.class,
            SuperviseCommand.class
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
                .registerConverter(Duration.class, new DurationConverter())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Benchmarks::explain);
    }

    private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
        boolean usage = failure instanceof IllegalArgumentException;
        command.getErr()
                .println(command.getCommandName() + ": "
                        + (usage || failure instanceof IOException ? failure.getMessage() : failure));
        return usage ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
    }
}
