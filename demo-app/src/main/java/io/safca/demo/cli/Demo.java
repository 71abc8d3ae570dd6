package io.safca.demo.cli;

import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. Exits with 0, 1 if the command failed, or 2 on bad usage. */
@Command(
        name = "safca-demo",
        description =
                "A plain server on a fixed thread pool, a load generator for it, and a comparison with the agent.",
        subcommands = {
            ServeCommand.class,
            DatabaseCommand.class,
            LoadCommand.class,
            CompareCommand.class,
            FleetCommand.class
        },
        scope = ScopeType.INHERIT,
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100)
public final class Demo {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Demo() {}

    public static void main(String[] args) {

        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Demo())
                .registerConverter(Duration.class, new DurationConverter())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Demo::explain);
    }

    private static int explain(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof IOException || failure instanceof IllegalArgumentException)) {
            throw failure;
        }
        command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + failure.getMessage());
        return failure instanceof IOException ? ExitCode.SOFTWARE : ExitCode.USAGE;
    }
}
