package io.safca.console.cli.fleet;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "set",
        description = "Apply a script on every node, or on none.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet set --nodes nodes.txt 'billing*:ceiling=40' --dry-run",
            "  safca fleet set --nodes nodes.txt orders:size=2x --canary --why 'the sale'"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FleetSetCommand extends FleetChangeCommand {
    @Parameters(
            index = "0",
            paramLabel = "SCRIPT",
            description = "GLOB:key=value, separated by semicolons or line breaks, as for `safca set`.")
    String script;

    @Override
    String script() {
        return script;
    }
}
