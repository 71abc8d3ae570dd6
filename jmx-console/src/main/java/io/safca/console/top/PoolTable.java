package io.safca.console.top;

import io.safca.console.top.sample.PoolRow;
import io.safca.console.top.sample.SampleHistory;
import io.safca.console.top.sample.Trend;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The live table at one width. A narrow terminal loses whole columns, and a wide one gains sparklines. */
final class PoolTable {
    private static final List<PoolColumn> LAST_TO_GO_FIRST = List.of(
            PoolColumn.VERDICT,
            PoolColumn.ARCHITECTURE,
            PoolColumn.P99,
            PoolColumn.THREADS,
            PoolColumn.QUEUE,
            PoolColumn.ARRIVALS,
            PoolColumn.THROUGHPUT,
            PoolColumn.REJECTIONS,
            PoolColumn.SET_BY,
            PoolColumn.BORROWED,
            PoolColumn.STUCK);
    private static final int LEAST_NAME = 16;
    private static final int LEAST_SPARKLINE = 8;
    private static final int MOST_SPARKLINE = 30;

    private final Map<PoolColumn, Integer> widths = new EnumMap<>(PoolColumn.class);
    private final List<Trend> trends = new ArrayList<>();
    private final int nameWidth;
    private final int sparklineWidth;

    PoolTable(List<PoolRow> pools, int width) {
        int longestName = widest(pools, PoolRow::name, "POOL".length());
        int leastName = Math.min(longestName, Math.min(LEAST_NAME, Math.max(1, width / 2)));
        int spare = width - leastName;
        for (PoolColumn column : LAST_TO_GO_FIRST) {
            int needed = widest(pools, column::cell, column.usualWidth());
            if (needed >= spare) {
                break;
            }
            widths.put(column, needed);
            spare -= needed + 1;
        }
        nameWidth = Math.min(longestName, leastName + Math.max(0, spare));
        spare -= nameWidth - leastName;
        for (Trend trend : Trend.values()) {
            if (widths.size() == LAST_TO_GO_FIRST.size() && spare >= (trends.size() + 1) * (LEAST_SPARKLINE + 2)) {
                trends.add(trend);
            }
        }
        sparklineWidth = trends.isEmpty() ? 0 : Math.min(MOST_SPARKLINE, spare / trends.size() - 2);
    }

    String headings() {
        return line("POOL", PoolColumn::heading, trend -> trend.label().toUpperCase(Locale.ROOT));
    }

    String row(PoolRow pool, SampleHistory history, Sparkline sparkline) {
        return line(
                pool.name(),
                column -> column.cell(pool),
                trend -> sparkline.draw(history.last(sparklineWidth, pool, trend)));
    }

    private String line(String name, Function<PoolColumn, String> cell, Function<Trend, String> drawing) {
        StringBuilder line = new StringBuilder(TerminalText.left(name, nameWidth));
        widths.forEach((column, width) -> line.append(' ').append(column.pad(cell.apply(column), width)));
        trends.forEach(trend -> line.append("  ").append(TerminalText.left(drawing.apply(trend), sparklineWidth)));
        return line.toString();
    }

    private static int widest(List<PoolRow> pools, Function<PoolRow, String> cell, int least) {
        return pools.stream().map(cell).mapToInt(TerminalText::width).reduce(least, Math::max);
    }
}
