package io.safca.console.top;

import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.THREADS;
import static io.safca.protocol.definition.Measure.THROUGHPUT;

import io.safca.console.fleet.cluster.VerdictOrder;
import io.safca.console.top.sample.NodeRow;
import io.safca.console.top.sample.TopSample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;

/** The cluster, its zones and their nodes at one width, the worst first. A narrow terminal loses whole columns from the right. */
final class NodeTable {
    private static final int VERDICT = "DOWNSTREAM".length();
    private static final int FIGURE = 7;
    private static final Comparator<NodeRow> WORST_FIRST = Comparator.comparing(
                    (NodeRow place) -> place.problem().isEmpty())
            .thenComparing(place -> -VerdictOrder.rank(place.verdict()));

    private record Figure(String heading, String key, DoubleFunction<String> format) {}

    private static final List<Figure> FIGURES = List.of(
            new Figure("UP%", "availabilityPercent", TerminalText::count),
            new Figure("CPU%", "cpuPercent", TerminalText::count),
            new Figure("HEAP%", "heapPercent", TerminalText::count),
            new Figure("P99-MS", RESPONSE_P99_MILLIS.key(), TerminalText::figure),
            new Figure("THREADS", THREADS.key(), TerminalText::count),
            new Figure("QUEUE", QUEUE_LENGTH.key(), TerminalText::count),
            new Figure("DONE/S", THROUGHPUT.key(), TerminalText::figure));

    private final List<NodeRow> rows = new ArrayList<>();
    private final List<Figure> figures;
    private final boolean zoned;
    private final int nameWidth;

    NodeTable(TopSample sample, int width) {
        List<NodeRow> zones = sample.places().stream()
                .map(NodeRow::new)
                .filter(NodeRow::isZone)
                .sorted(WORST_FIRST)
                .toList();
        List<NodeRow> nodes = sample.nodes().stream().sorted(WORST_FIRST).toList();
        zoned = zones.size() > 1;
        rows.add(new NodeRow(sample.places().get(0)));
        for (NodeRow zone : zones) {
            if (zoned) {
                rows.add(zone);
            }
            nodes.stream().filter(node -> node.zone().equals(zone.name())).forEach(rows::add);
        }
        int longest = rows.stream()
                .map(this::label)
                .mapToInt(TerminalText::width)
                .max()
                .orElseThrow();
        nameWidth = Math.max(1, Math.min(longest, width / 3));
        figures = FIGURES.stream()
                .limit(Math.max(0, (width - nameWidth - VERDICT - 1) / (FIGURE + 1)))
                .toList();
    }

    List<NodeRow> rows() {
        return rows;
    }

    String headings() {
        return line(
                "NODE",
                "VERDICT",
                figures.stream()
                        .map(each -> TerminalText.right(each.heading, FIGURE))
                        .toList());
    }

    /** A missing node has the reason in place of figures. */
    String row(NodeRow place) {
        return line(
                label(place),
                place.verdict(),
                place.isNode() && place.missing()
                        ? List.of(place.problem())
                        : figures.stream()
                                .map(each -> TerminalText.right(each.format.apply(place.figure(each.key)), FIGURE))
                                .toList());
    }

    private String line(String name, String verdict, List<String> cells) {
        return TerminalText.left(name, nameWidth) + " " + TerminalText.left(verdict, VERDICT) + " "
                + String.join(" ", cells);
    }

    private String label(NodeRow place) {
        return " ".repeat(place.isZone() ? 1 : !place.isNode() ? 0 : zoned ? 2 : 1) + place.name();
    }
}
