package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.protocol.mbean.PoolMXBean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "lift",
        description = "Forget the limit that the agent learned when a pool's tasks failed.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca lift 4242 orders"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class LiftCommand extends AgentCommand {
    @Parameters(index = "1", paramLabel = "POOL", description = "A name that `safca pools` lists.")
    String pool;

    @Override
    protected Report ask(RemoteAgent agent) {
        return Report.outcome(pool, agent.invoke(pool, PoolMXBean::liftLimit));
    }
}
