package io.safca.console.cli;

import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Prints why a command did not run or did not finish, and what to do next. Each method returns the exit code. */
public final class ErrorHandlers {
    private ErrorHandlers() {}

    /** A few lines, since the whole help would push the mistake off the screen. */
    public static int wrongUsage(ParameterException e, String[] args) {
        CommandLine command = e.getCommandLine();
        PrintWriter err = command.getErr();
        if (args.length == 0) {
            command.usage(err);
            return ExitCode.USAGE;
        }
        err.println(Printable.line("safca: " + e.getMessage()));
        if (command.getSubcommands().isEmpty()) {
            UnmatchedArgumentException.printSuggestions(e, err);
        } else {
            err.println("The commands are "
                    + String.join(", ", command.getSubcommands().keySet()) + ".");
        }
        if (lacks(e, "TARGET")) {
            err.println("TARGET is a pid, a Jolokia URL or a service:jmx: URL. `safca attach` lists the JVMs.");
        } else if (lacks(e, "POOL")) {
            err.println("`safca pools TARGET` lists the pools.");
        }
        err.print(command.getHelp().fullSynopsis());
        err.println("`" + command.getCommandSpec().qualifiedName() + " --help` has the details, and examples.");
        return ExitCode.USAGE;
    }

    public static int failure(Exception e, CommandLine command, ParseResult parsed) {
        command.getErr().println(Printable.line("safca: " + Failure.describe(e)));
        return ExitCode.SOFTWARE;
    }

    private static boolean lacks(ParameterException e, String label) {
        return e instanceof MissingParameterException missing
                && missing.getMissing().stream()
                        .anyMatch(argument -> argument.paramLabel().equals(label));
    }
}
