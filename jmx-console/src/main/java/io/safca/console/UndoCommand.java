package io.safca.console;

import io.safca.console.connection.RemoteAgent;
import picocli.CommandLine.Command;

@Command(
        name = "undo",
        description = "Take back the latest change of an operator.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca undo 4242"})
final class UndoCommand extends AgentCommand {
    @Override
    Report ask(RemoteAgent agent) {
        return Report.changes(agent.manage("undo"));
    }
}
