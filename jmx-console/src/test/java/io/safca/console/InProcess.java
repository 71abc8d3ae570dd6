package io.safca.console;

import io.safca.testkit.Outcome;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Runs the console in this JVM. */
public final class InProcess {
    private InProcess() {}

    public static Outcome run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Safca.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Outcome(exit, out.toString(), err.toString());
    }
}
