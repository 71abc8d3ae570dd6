package io.safca.console.cli;

import static io.safca.protocol.definition.Measure.BORROWED_THREADS;
import static io.safca.protocol.definition.Measure.COMPLETED;
import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.REJECTED;
import static io.safca.protocol.definition.Measure.THREADS;
import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURE;
import static io.safca.protocol.mbean.PoolAttribute.KIND;
import static io.safca.protocol.mbean.PoolAttribute.MANAGED;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;
import static io.safca.protocol.mbean.PoolAttribute.PIN_SECONDS_LEFT;
import static io.safca.protocol.mbean.PoolAttribute.POLICY;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.cli.ReportingCommand.Report;
import io.safca.console.fleet.cluster.MergedPool;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.PoolRow;
import io.safca.protocol.mbean.MBeanAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The report of {@code pools}, of an agent or of a fleet. */
public final class PoolList {
    private static final List<Column<JsonObject>> COLUMNS = List.of(
            Column.left("POOL", pool -> pool.get("name").getAsString()),
            Column.left("KIND", pool -> text(pool, KIND)),
            Column.left("ARCHITECTURE", pool -> text(pool, ARCHITECTURE)),
            Column.left("SET BY", PoolList::setBy),
            Column.left("VERDICT", pool -> text(pool, VERDICT)),
            Column.right("THREADS", pool -> text(pool, THREADS)),
            Column.right("BORROWED", pool -> text(pool, BORROWED_THREADS)),
            Column.right("QUEUE", pool -> text(pool, QUEUE_LENGTH)),
            Column.right("COMPLETED", pool -> text(pool, COMPLETED)),
            Column.right("REJECTED", pool -> text(pool, REJECTED)),
            Column.right("P99 MS", pool -> millis(new PoolRow(pool).p99())));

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
        List<JsonObject> rows =
                PoolOrder.worstFirst(pools).stream().map(PoolRow::attributes).toList();
        List<String> lines = new ArrayList<>(new Table<>(columns).lines(rows));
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
        if (pool.get(PINNED.key()).getAsBoolean()) {
            long left = pool.get(PIN_SECONDS_LEFT.key()).getAsLong();
            return left == 0 ? "pin" : "pin, " + left + "s left";
        }
        return pool.get(MANAGED.key()).getAsBoolean() ? text(pool, POLICY) : "(watched)";
    }

    private static String text(JsonObject pool, MBeanAttribute attribute) {
        return pool.get(attribute.key()).getAsString();
    }

    private static String millis(double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.1f", value);
    }
}
