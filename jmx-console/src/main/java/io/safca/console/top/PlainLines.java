package io.safca.console.top;

import io.safca.console.text.Printable;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.PoolRow;
import io.safca.console.top.sample.SampleHistory;
import io.safca.console.top.sample.TopSample;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Samples for a pipe: the headings once, then a line for each pool. The name is last, since it has no usual width. */
public final class PlainLines {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss'Z'").withZone(ZoneOffset.UTC);

    private final SampleHistory history = new SampleHistory();
    private boolean headed;

    /** Never empty, since only a write shows that the pipe has closed. */
    public List<String> next(TopSample sample, PoolOrder order) {
        String time = TIME.format(sample.time());
        List<String> lines = new ArrayList<>();
        if (!headed) {
            lines.add(line(TerminalText.left("TIME", time.length()), PoolColumn::heading, "POOL"));
            headed = true;
        }
        for (PoolRow pool : order.sort(history.add(sample))) {
            lines.add(line(time, column -> column.cell(pool), pool.name()));
        }
        if (sample.pools().isEmpty()) {
            lines.add(time + " No pools: " + sample.whyNoPools() + ".");
        }
        sample.news().forEach(news -> lines.add(time + " " + news));
        if (!sample.missingNodes().isEmpty()) {
            lines.add(time + " MISSING nodes: " + String.join(", ", sample.missingNodes()));
        }
        return lines;
    }

    private static String line(String time, Function<PoolColumn, String> cell, String name) {
        return Arrays.stream(PoolColumn.values())
                .map(column -> column.pad(cell.apply(column), column.usualWidth()))
                .collect(Collectors.joining(" ", time + " ", " " + Printable.line(name)));
    }
}
