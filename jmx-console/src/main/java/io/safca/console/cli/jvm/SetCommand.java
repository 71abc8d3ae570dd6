package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "set",
        description = "Apply a script, whole or not at all.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca set 4242 'orders:architecture=dtc; billing*:ceiling=40' --dry-run",
            "  safca set 4242 orders:size=2x --why 'the sale starts at noon'"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SetCommand extends AgentCommand {
    @Parameters(
            index = "1",
            paramLabel = "SCRIPT",
            description =
                    "GLOB:key=value, separated by semicolons or line breaks, like 'orders:architecture=dtc; billing*:ceiling=40'. A domain may stand for the glob.")
    String script;

    @Option(names = "--dry-run", description = "Check the script and say what it would do, but change nothing.")
    boolean dryRun;

    @Option(
            names = "--why",
            paramLabel = "TEXT",
            description = "A reason for the audit, which also has your user name.")
    String why = "";

    @Override
    protected Report ask(RemoteAgent agent) {
        Report report = Report.changes(
                dryRun
                        ? agent.manage("dryRun", script)
                        : agent.manage("commit", script, System.getProperty("user.name"), why));
        report.json().getAsJsonObject().addProperty("dryRun", dryRun);
        return dryRun
                ? new Report(
                        report.json(),
                        Stream.concat(report.lines().stream(), Stream.of("This was a dry run: nothing has changed."))
                                .toList())
                : report;
    }
}
