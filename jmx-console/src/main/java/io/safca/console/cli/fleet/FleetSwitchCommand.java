package io.safca.console.cli.fleet;

import io.safca.console.cli.Candidates;
import io.safca.console.cli.PinOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
            completionCandidates = Candidates.Architectures.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String architecture;

    @Mixin
    PinOption pin = new PinOption();

    @Override
    String script() {
        return pinning(pool, architecture);
    }

    @Override
    long pinSeconds() {
        return pin.seconds();
    }
}
