package io.safca.console.cli;

import picocli.CommandLine.Option;

/** The options of every command that applies a script, to one JVM or to a fleet. */
public final class ChangeOptions {
    public static final String NOTHING_CHANGED = "This was a dry run: nothing has changed.";

    @Option(names = "--dry-run", description = "Check the change and say what it would do, but change nothing.")
    public boolean dryRun;

    @Option(
            names = "--why",
            paramLabel = "TEXT",
            description = "A reason for the audit, which also has your user name.")
    public String why = "";

    public String who() {
        return System.getProperty("user.name");
    }
}
