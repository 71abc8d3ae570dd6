package io.safca.console.cli.fleet;

import com.google.gson.JsonPrimitive;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = "Tell the peers that a missing node has gone for good, which frees its share of each budget.",
        footerHeading = "%nExamples:%n",
        footer = "  safca fleet forget --peer http://localhost:8779 web-3")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FleetForgetCommand extends FleetSubcommand {
    @Parameters(index = "0", paramLabel = "NODE", description = "A name that `safca fleet status` lists as missing.")
    String node;

    @Override
    protected Report report() {
        requirePeer().order(peer -> peer.forget(node));
        return Report.outcome(node, new JsonPrimitive(node + " is off the list. It may still join again."));
    }
}
