package io.safca.console;

import io.safca.console.connection.RemoteAgent;
import io.safca.console.connection.Target;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that asks one agent. It holds the target, and the means to log in there. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class AgentCommand extends ReportingCommand {
    @Parameters(index = "0", paramLabel = "TARGET", description = "A pid, a Jolokia URL or a service:jmx: URL.")
    Target target;

    @Mixin
    LoginOptions login;

    abstract Report ask(RemoteAgent agent);

    @Override
    final Report report() {
        try (RemoteAgent agent = openAgent()) {
            return ask(agent);
        }
    }

    final RemoteAgent openAgent() {
        return RemoteAgent.connect(target, login.read(), timeout);
    }

    static List<String> noPools(RemoteAgent agent) {
        return List.of("No pools: " + agent.whyNoPools() + ".");
    }
}
