package io.safca.console.cli.fleet;

import io.safca.console.cli.jvm.SwitchCommand;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "switch",
        description = "Pin a pool to an architecture on every node, or on none.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet switch --nodes nodes.txt orders elastic --for 10m",
            "  safca fleet switch --nodes nodes.txt orders lf --canary --canary-for 2m"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FleetSwitchCommand extends FleetChangeCommand {
    @Parameters(index = "0", paramLabel = "POOL", description = "A name that `safca fleet pools` lists.")
    String pool;

    @Parameters(
            index = "1",
            paramLabel = "ARCHITECTURE",
            completionCandidates = SwitchCommand.Architectures.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String architecture;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "When the pin expires, like 30s, 10m or 2h. Default: only `safca fleet resume` lifts it.")
    Duration pin = Duration.ZERO;

    @Override
    String script() {
        return statement(pool, "architecture", architecture);
    }

    @Override
    long pinSeconds() {
        return SwitchCommand.seconds(pin);
    }
}
