package io.safca.console;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What one run of the console left behind. */
record Outcome(int exit, String out, String err) {
    /** Runs the console in this JVM. */
    static Outcome of(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Safca.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Outcome(exit, out.toString(), err.toString());
    }
}
