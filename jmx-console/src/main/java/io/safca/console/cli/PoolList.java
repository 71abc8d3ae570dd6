package io.safca.console.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.cli.ReportingCommand.Report;
import io.safca.console.fleet.cluster.MergedPool;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The report of {@code pools}, of an agent or of a fleet. */
public final class PoolList {
    private static final List<Column<JsonObject>> COLUMNS = List.of(
            Column.left("POOL", pool -> text(pool, "name")),
            Column.left("KIND", pool -> text(pool, "kind")),
            Column.left("ARCHITECTURE", pool -> text(pool, "architecture")),
            Column.left("SET BY", PoolList::setBy),
            Column.left("VERDICT", pool -> text(pool, "verdict")),
            Column.right("THREADS", pool -> text(pool, "threads")),
            Column.right("BORROWED", pool -> text(pool, "borrowedThreads")),
            Column.right("QUEUE", pool -> text(pool, "queueLength")),
            Column.right("COMPLETED", pool -> text(pool, "completed")),
            Column.right("REJECTED", pool -> text(pool, "rejected")),
            Column.right("P99 MS", pool -> millis(pool.get("responseP99Millis"))));

    private PoolList() {}

    public static Report of(List<JsonObject> pools, Supplier<List<String>> ifNone) {
        JsonArray array = new JsonArray();
        pools.forEach(array::add);
        return new Report(array, pools.isEmpty() ? ifNone.get() : lines(pools));
    }

    private static List<String> lines(List<JsonObject> pools) {
        List<Column<JsonObject>> columns = new ArrayList<>(COLUMNS);
        if (!MergedPool.nodes(pools.get(0)).isEmpty()) {
            columns.add(Column.right(
                    "NODES", pool -> Integer.toString(MergedPool.nodes(pool).size())));
        }
        List<String> lines = new ArrayList<>(new Table<>(columns).lines(pools));
        List<String> missing = MergedPool.missingNodes(pools.get(0));
        if (!missing.isEmpty()) {
            lines.add("MISSING, and in none of these figures: " + String.join(", ", missing));
        }
        return lines;
    }

    private static String setBy(JsonObject pool) {
        if (MergedPool.isSetInSeveralWays(pool)) {
            return MergedPool.MIXED;
        }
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
