package io.safca.console.cli.fleet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.cli.Candidates;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.peer.RemotePeer;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.text.Failure;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.fleet.Labels;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.ManagerAttribute;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The kill switch is no transaction: a node that is missing must not keep the others from it. */
@Command(
        name = "mode",
        description = "Show or set every agent's mode. Each node takes it by itself, whatever the others do.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca fleet mode --nodes nodes.txt", "  safca fleet mode --nodes nodes.txt off"})
final class FleetModeCommand extends RevisingCommand {
    private static final String MANAGER = MBeanType.MANAGER.objectName();
    private static final Table<NodeReply<String>> TABLE = new Table<>(List.of(
            Column.left("NODE", reply -> reply.member().name()),
            Column.left(
                    "MODE",
                    reply -> reply.answer()
                            .orElse((reply instanceof NodeReply.Missing ? "missing: " : "refused: ") + reply.why()))));

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "MODE",
            completionCandidates = Candidates.Modes.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    @Nullable
    String mode;

    @Mixin
    SelectorOption selector = new SelectorOption();

    @Override
    protected Report report() {
        Map<String, String> labels = selector.read(this, spec.commandLine());
        RemotePeer peer = peer();
        if (peer != null && mode != null) {
            return revise(
                    peer,
                    Revision.asked(
                            System.getProperty("user.name"),
                            "",
                            Revision.Kind.MODE,
                            mode.strip().toLowerCase(Locale.ROOT),
                            labels,
                            0,
                            null),
                    /* dryRun= */ false);
        }
        List<NodeReply<String>> replies = ask(openFleet()).stream()
                .filter(reply -> Labels.match(labels, reply.member().labels()))
                .toList();
        JsonArray array = new JsonArray();
        for (NodeReply<String> reply : replies) {
            JsonObject node = new JsonObject();
            node.addProperty("node", reply.member().name());
            node.addProperty("mode", reply.answer().orElse(null));
            node.addProperty("problem", reply.why());
            array.add(node);
        }
        Report report = new Report(array, TABLE.lines(replies));
        long silent = replies.stream().filter(reply -> reply.answer().isEmpty()).count();
        if (silent > 0) {
            print(report);
            throw new Failure("the mode is not known of " + silent + " of " + replies.size() + " nodes");
        }
        return report;
    }

    private List<NodeReply<String>> ask(Fleet fleet) {
        JolokiaRequest read = JolokiaRequest.read(MANAGER, ManagerAttribute.MODE);
        if (mode == null) {
            return fleet.watch(read, JsonElement::getAsString).refresh();
        }
        JolokiaRequest write = JolokiaRequest.write(MANAGER, ManagerAttribute.MODE.jmxName(), mode);
        Map<Member, NodeReply<String>> replies = new LinkedHashMap<>();
        fleet.ask(fleet.members(), node -> write, JsonElement::toString)
                .forEach(reply -> replies.put(reply.member(), reply));
        List<Member> written = replies.values().stream()
                .filter(reply -> reply.answer().isPresent())
                .map(NodeReply::member)
                .toList();
        fleet.ask(written, node -> read, JsonElement::getAsString).forEach(reply -> replies.put(reply.member(), reply));
        return List.copyOf(replies.values());
    }
}
