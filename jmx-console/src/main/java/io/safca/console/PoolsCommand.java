package io.safca.console;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.Table.Column;
import io.safca.console.connection.RemoteAgent;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(
        name = "pools",
        description = "List the pools, with their architectures and figures.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca pools 4242", "  safca pools http://127.0.0.1:8778 --password-file safca.password --json"})
final class PoolsCommand extends AgentCommand {
    private static final Table<JsonObject> TABLE = new Table<>(List.of(
            Column.left("POOL", pool -> text(pool, "name")),
            Column.left("KIND", pool -> text(pool, "kind")),
            Column.left("ARCHITECTURE", pool -> text(pool, "architecture")),
            Column.left("SET BY", PoolsCommand::setBy),
            Column.left("VERDICT", pool -> text(pool, "verdict")),
            Column.right("THREADS", pool -> text(pool, "threads")),
            Column.right("BORROWED", pool -> text(pool, "borrowedThreads")),
            Column.right("QUEUE", pool -> text(pool, "queueLength")),
            Column.right("COMPLETED", pool -> text(pool, "completed")),
            Column.right("REJECTED", pool -> text(pool, "rejected")),
            Column.right("P99 MS", pool -> millis(pool.get("responseP99Millis")))));

    @Override
    Report ask(RemoteAgent agent) {
        List<JsonObject> pools = agent.pools();
        JsonArray array = new JsonArray();
        pools.forEach(array::add);
        return new Report(array, pools.isEmpty() ? noPools(agent) : TABLE.lines(pools));
    }

    private static String setBy(JsonObject pool) {
        if (pool.get("pinned").getAsBoolean()) {
            long left = pool.get("pinSecondsLeft").getAsLong();
            return left == 0 ? "pin" : "pin, " + left + "s left";
        }
        return pool.get("managed").getAsBoolean() ? text(pool, "policy") : "(watched)";
    }

    private static String text(JsonObject pool, String key) {
        return pool.get(key).getAsString();
    }

    private static String millis(JsonElement value) {
        return value.isJsonNull() ? "-" : String.format(Locale.ROOT, "%.1f", value.getAsDouble());
    }
}
