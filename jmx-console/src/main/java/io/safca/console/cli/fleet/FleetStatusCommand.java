package io.safca.console.cli.fleet;

import com.google.gson.Gson;
import io.safca.console.fleet.budget.Ledger;
import io.safca.console.fleet.peer.FleetStatus;
import io.safca.console.fleet.peer.FleetStatus.OfNode;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.fleet.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(
        name = "status",
        description =
                "Show the peers, the nodes that have joined, where a node differs from the fleet's settings, and the budgets.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet status --peer http://localhost:8779",
            "  safca fleet status --peer http://localhost:8779 --json"
        })
final class FleetStatusCommand extends FleetSubcommand {
    private static final Table<OfNode> NODES = new Table<>(List.of(
            Column.left("NODE", OfNode::name),
            Column.left("STATE", OfNode::state),
            Column.left("PEER", node -> node.peer().getRawAuthority()),
            Column.left("LABELS", FleetStatusCommand::labels),
            Column.left("NOTE", node -> String.join("; ", node.notes()))));

    private static final Table<Map.Entry<String, Ledger.Holding>> SHARES = new Table<>(List.of(
            Column.left("NODE", Map.Entry::getKey),
            Column.right("THREADS", node -> Integer.toString(node.getValue().reserved())),
            Column.left(
                    "POOLS",
                    node -> new TreeMap<>(node.getValue().share().threads())
                            .entrySet().stream().map(Object::toString).collect(Collectors.joining(" "))),
            Column.left(
                    "NOTE",
                    node -> node.getValue().missing()
                            ? "missing: it keeps these until it is back, or `safca fleet forget`"
                            : "")));

    @Override
    protected Report report() {
        FleetStatus status = requirePeer().status();
        if (!status.current()) {
            tell("this peer has lost the fleet's table, and shows its last copy");
        }
        List<String> lines = new ArrayList<>();
        lines.add("Peers: "
                + (status.peers().isEmpty() ? "none" : status.peers().get(0) + " (leader)")
                + status.peers().stream().skip(1).map(peer -> ", " + peer).collect(Collectors.joining()));
        lines.add(status.revision() == 0 ? "Settings: none" : "Settings: revision " + status.revision());
        lines.add("");
        lines.addAll(
                status.nodes().isEmpty()
                        ? List.of("No node has joined: start an agent with join=URL,password-file=FILE.")
                        : NODES.lines(status.nodes()));
        for (String target : status.budgets().keySet()) {
            lines.add("");
            lines.addAll(budget(target, status));
        }
        return new Report(new Gson().toJsonTree(status), lines);
    }

    static List<String> budget(String target, FleetStatus status) {
        Ledger.Account account = status.shares().get(target);
        if (account == null) {
            return List.of("The budget of " + target + " has not been shared out yet.");
        }
        List<String> lines = new ArrayList<>();
        lines.add("Budget " + target + ": "
                + account.reservedBy(node -> true) + " of " + account.threads() + " threads granted"
                + (account.exploring() ? ", exploring" : ""));
        lines.addAll(SHARES.lines(List.copyOf(new TreeMap<>(account.nodes()).entrySet())));
        return lines;
    }

    private static String labels(OfNode node) {
        Map<String, String> others = new TreeMap<>(node.labels());
        others.remove(Labels.NAME);
        return Labels.text(others);
    }
}
