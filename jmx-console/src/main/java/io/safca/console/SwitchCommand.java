package io.safca.console;

import io.safca.console.connection.RemoteAgent;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "switch", description = "Switch a pool to an architecture, and pin it there.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SwitchCommand extends AgentCommand {
    @Parameters(index = "1", paramLabel = "POOL", description = "A name that `safca pools` lists.")
    String pool;

    @Parameters(index = "2", paramLabel = "ARCHITECTURE", description = "hsha, dtc, lf, elastic or virtual.")
    String architecture;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "When the pin expires, like 30s, 10m or 2h. Default: only `safca resume` lifts it.")
    Duration pin = Duration.ZERO;

    @Override
    Report ask(RemoteAgent agent) {
        // Rounded up, since 0 seconds means for ever.
        long seconds = pin.plusMillis(999).toSeconds();
        return Report.outcome(pool, agent.invoke(pool, "switchTo", architecture, seconds));
    }
}
