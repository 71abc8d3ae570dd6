package io.safca.console.cli.fleet;

import io.safca.console.fleet.revision.Revision;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        description = "Take a revision of the peers' settings back, on every node.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet undo --peer http://localhost:8779",
            "  safca fleet undo --peer http://localhost:8779 12"
        })
final class FleetUndoCommand extends RevisingCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "REVISION",
            description = "A number that `safca fleet history` lists. Default: the latest script that is not undone.")
    @Nullable
    Long number;

    @Option(
            names = "--why",
            paramLabel = "TEXT",
            description = "A reason for the history, which also has your user name.")
    String why = "";

    @Override
    protected Report report() {
        Revision asked = Revision.asked(
                System.getProperty("user.name"),
                why,
                Revision.Kind.UNDO,
                Objects.toString(number, ""),
                Map.of(),
                0,
                null);
        return revise(requirePeer(), asked, /* dryRun= */ false);
    }
}
