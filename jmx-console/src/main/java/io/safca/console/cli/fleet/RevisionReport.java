package io.safca.console.cli.fleet;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.safca.console.cli.ChangeOptions;
import io.safca.console.cli.ReportingCommand.Report;
import io.safca.console.fleet.revision.ChangeOutcome;
import io.safca.console.fleet.revision.ChangeOutcome.OfNode;
import io.safca.console.fleet.revision.ChangeOutcome.Result;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.text.Failure;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How a change through a peer has ended, for a script and for a person. Its JSON has the form of one through a list. */
final class RevisionReport {
    private static final Table<OfNode> TABLE = new Table<>(List.of(
            Column.left("NODE", OfNode::node),
            Column.left("RESULT", OfNode::result),
            Column.left(
                    "DETAIL", node -> node.problem().isEmpty() ? String.join("; ", node.changes()) : node.problem())));

    private RevisionReport() {}

    static Report of(Revision asked, ChangeOutcome outcome, boolean dryRun) {
        Revision made = outcome.revision();
        JsonObject json = new JsonObject();
        json.addProperty("script", asked.text());
        json.addProperty("dryRun", dryRun);
        if (!dryRun) {
            json.addProperty("id", asked.id());
            json.addProperty("revision", made == null ? null : made.number());
            json.addProperty("result", outcome.result().name().toLowerCase(Locale.ROOT));
        }
        json.addProperty("problem", outcome.problem());
        json.add("nodes", new Gson().toJsonTree(outcome.nodes()));
        List<String> lines = new ArrayList<>(outcome.nodes().isEmpty() ? List.of() : TABLE.lines(outcome.nodes()));
        if (dryRun) {
            lines.add(ChangeOptions.NOTHING_CHANGED);
        } else if (made != null && outcome.result() == Result.CHANGED) {
            lines.add("Revision " + made.number()
                    + (made.kind() == Revision.Kind.UNDO ? " has undone revision " + made.text() : " is in force")
                    + (outcome.nodes().isEmpty()
                            ? ". No node that it is for has joined yet."
                            : ", also for the nodes that join later."));
        }
        return new Report(json, lines);
    }

    /** Throws a {@link Failure} unless the table has the change, or a dry run has found nothing against it. */
    static void requireSuccess(ChangeOutcome outcome, boolean dryRun) {
        if (outcome.result() == Result.UNFINISHED) {
            throw new Failure("the change is unfinished, because " + outcome.problem()
                    + "; `safca fleet history` shows whether it was made");
        }
        if (!outcome.problem().isEmpty()) {
            throw new Failure((dryRun ? "the change would be refused, because " : "the change is on no node, because ")
                    + outcome.problem());
        }
    }
}
