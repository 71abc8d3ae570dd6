package io.safca.console.cli.fleet;

import io.safca.protocol.script.Edit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "resume",
        description = "Lift a pool's pin on every node, or on none.",
        footerHeading = "%nExamples:%n",
        footer = "  safca fleet resume --nodes nodes.txt orders")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FleetResumeCommand extends FleetChangeCommand {
    @Parameters(index = "0", paramLabel = "POOL", description = "A name that `safca fleet pools` lists.")
    String pool;

    @Override
    String script() {
        return pinning(pool, Edit.OfPin.NONE);
    }
}
