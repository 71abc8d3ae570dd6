package io.safca.demo.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that prints to standard output, and fails by throwing. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    abstract void run(PrintWriter out) throws Exception;

    @Override
    public final Integer call() throws Exception {
        run(spec.commandLine().getOut());
        return ExitCode.OK;
    }
}
