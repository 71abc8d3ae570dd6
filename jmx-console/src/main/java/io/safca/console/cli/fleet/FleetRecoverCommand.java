package io.safca.console.cli.fleet;

import com.google.gson.JsonArray;
import io.safca.console.fleet.commit.ChangeResult;
import io.safca.console.fleet.commit.Coordinator;
import io.safca.console.text.Failure;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "recover",
        description = "Finish or undo a change that a console left half done. Every new change does this first.",
        footerHeading = "%nExamples:%n",
        footer = "  safca fleet recover --nodes nodes.txt")
final class FleetRecoverCommand extends FleetSubcommand {
    @Override
    protected Report report() {
        if (peer() != null) {
            return new Report(
                    new JsonArray(),
                    List.of("Peers leave no change half done; `safca fleet status` shows how the nodes stand."));
        }
        Coordinator coordinator = new Coordinator(openFleet(), this::tell);
        List<ChangeResult> endings = coordinator.recover();
        JsonArray json = new JsonArray();
        List<String> lines = new ArrayList<>();
        for (ChangeResult ending : endings) {
            Report one = ChangeResultReport.report(ending);
            json.add(one.json());
            lines.addAll(one.lines());
            lines.add("'" + ending.script() + "' is " + ChangeResultReport.summary(ending) + ".");
        }
        Report report =
                new Report(json, endings.isEmpty() ? List.of("No node that answers has a change open.") : lines);
        coordinator.missing().forEach((node, why) -> tell(node.name() + " is missing: " + why));
        if (!coordinator.missing().isEmpty()
                || endings.stream().anyMatch(each -> each.result() == ChangeResult.Result.UNFINISHED)) {
            print(report);
            throw new Failure("the nodes may still differ: run this again later");
        }
        return report;
    }
}
