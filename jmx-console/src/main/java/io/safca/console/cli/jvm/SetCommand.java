package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.cli.ChangeOptions;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Mixin
    ChangeOptions change = new ChangeOptions();

    @Override
    protected Report ask(RemoteAgent agent) {
        Report report = Report.changes(
                change.dryRun
                        ? agent.manage(manager -> manager.dryRun(script))
                        : agent.manage(manager -> manager.commit(script, change.who(), change.why)));
        report.json().getAsJsonObject().addProperty("dryRun", change.dryRun);
        return change.dryRun
                ? new Report(
                        report.json(),
                        Stream.concat(report.lines().stream(), Stream.of(ChangeOptions.NOTHING_CHANGED))
                                .toList())
                : report;
    }
}
