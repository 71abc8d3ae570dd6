package io.safca.console.cli;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.connection.Target;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that asks one agent. It holds the target, and the means to log in there. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public abstract class AgentCommand extends ReportingCommand {
    @Parameters(index = "0", paramLabel = "TARGET", description = "A pid, a Jolokia URL or a service:jmx: URL.")
    protected Target target;

    @Mixin
    protected LoginOptions login;

    protected abstract Report ask(RemoteAgent agent);

    @Override
    protected final Report report() {
        try (RemoteAgent agent = openAgent()) {
            return ask(agent);
        }
    }

    protected final RemoteAgent openAgent() {
        return RemoteAgent.connect(target, login.read(), timeout);
    }

    public static List<String> noPools(RemoteAgent agent) {
        return List.of("No pools: " + agent.whyNoPools() + ".");
    }
}
