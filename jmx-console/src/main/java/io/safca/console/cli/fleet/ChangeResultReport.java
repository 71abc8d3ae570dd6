package io.safca.console.cli.fleet;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.cli.ReportingCommand.Report;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.commit.ChangeResult;
import io.safca.console.fleet.commit.Vote;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import java.util.List;
import java.util.Locale;

/** How a fleet's change has ended, for a script and for a person. */
final class ChangeResultReport {
    private static final Table<Vote> TABLE = new Table<>(List.of(
            Column.left("NODE", vote -> vote.member().name()),
            Column.left("RESULT", ChangeResultReport::result),
            Column.left(
                    "DETAIL", vote -> vote.problem().isEmpty() ? String.join("; ", changes(vote)) : vote.problem())));

    private ChangeResultReport() {}

    static Report report(ChangeResult ending) {
        JsonObject json = new JsonObject();
        json.addProperty("id", ending.id());
        json.addProperty("script", ending.script());
        json.addProperty("dryRun", false);
        json.addProperty("result", ending.result().name().toLowerCase(Locale.ROOT));
        json.addProperty("problem", ending.why());
        JsonArray nodes = new JsonArray();
        ending.votes().forEach(vote -> nodes.add(node(vote.member(), result(vote), changes(vote), vote.problem())));
        json.add("nodes", nodes);
        return new Report(json, TABLE.lines(ending.votes()));
    }

    static JsonObject node(Member member, String result, List<String> changes, String problem) {
        JsonObject node = new JsonObject();
        node.addProperty("node", member.name());
        node.addProperty("result", result);
        node.add("changes", new Gson().toJsonTree(changes));
        node.addProperty("problem", problem);
        return node;
    }

    /** It follows "the change is". */
    static String summary(ChangeResult ending) {
        return switch (ending.result()) {
            case CHANGED -> "in force";
            case UNCHANGED -> "on no node, because " + ending.why();
            case UNFINISHED -> "unfinished, because " + ending.why();
        };
    }

    private static List<String> changes(Vote vote) {
        return vote.phase().isInForce() ? vote.changes() : List.of();
    }

    private static String result(Vote vote) {
        return switch (vote.phase()) {
            case COMMITTED, SETTLED -> "changed";
            case PREPARED -> "prepared";
            case NONE, ABORTED -> vote.problem().isEmpty() ? "unchanged" : "refused";
            case UNKNOWN -> "missing";
        };
    }
}
