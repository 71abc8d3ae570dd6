package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.protocol.mbean.PoolMXBean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "resume",
        description = "Lift a pool's pin, and hand the pool back to its policy.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca resume 4242 orders"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ResumeCommand extends AgentCommand {
    @Parameters(index = "1", paramLabel = "POOL", description = "A name that `safca pools` lists.")
    String pool;

    @Override
    protected Report ask(RemoteAgent agent) {
        return Report.outcome(pool, agent.invoke(pool, PoolMXBean::resume));
    }
}
