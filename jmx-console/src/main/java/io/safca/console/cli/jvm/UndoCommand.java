package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.protocol.mbean.ManagerMXBean;
import picocli.CommandLine.Command;

@Command(
        name = "undo",
        description = "Take back the latest change of an operator.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca undo 4242"})
public final class UndoCommand extends AgentCommand {
    @Override
    protected Report ask(RemoteAgent agent) {
        return Report.changes(agent.manage(ManagerMXBean::undo));
    }
}
