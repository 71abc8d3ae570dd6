package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "switch",
        description = "Switch a pool to an architecture, and pin it there.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca switch 4242 orders elastic --for 10m", "  safca switch 4242 orders hsha"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SwitchCommand extends AgentCommand {
    @Parameters(index = "1", paramLabel = "POOL", description = "A name that `safca pools` lists.")
    String pool;

    @Parameters(
            index = "2",
            paramLabel = "ARCHITECTURE",
            completionCandidates = Architectures.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String architecture;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "When the pin expires, like 30s, 10m or 2h. Default: only `safca resume` lifts it.")
    Duration pin = Duration.ZERO;

    @Override
    protected Report ask(RemoteAgent agent) {
        return Report.outcome(pool, agent.invoke(pool, "switchTo", architecture, seconds(pin)));
    }

    /** Rounded up, since 0 seconds means for ever. */
    public static long seconds(Duration pin) {
        return pin.plusMillis(999).toSeconds();
    }

    /** For help and completion only: the agent decides what it accepts. */
    public static final class Architectures implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("hsha", "dtc", "lf", "elastic", "virtual").iterator();
        }
    }
}
