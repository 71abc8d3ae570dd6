package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.cli.PoolList;
import picocli.CommandLine.Command;

@Command(
        name = "pools",
        description = "List the pools, with their architectures and figures.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca pools 4242", "  safca pools http://127.0.0.1:8778 --password-file safca.password --json"})
public final class PoolsCommand extends AgentCommand {
    @Override
    protected Report ask(RemoteAgent agent) {
        return PoolList.of(agent.pools(), () -> noPools(agent));
    }
}
