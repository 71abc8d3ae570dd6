package io.safca.console.top;

import io.safca.console.cluster.Verdicts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;

/** The cluster, its zones and their nodes at one width, the worst first. A narrow terminal loses whole columns from the right. */
final class NodeTable {
    private static final int VERDICT = "DOWNSTREAM".length();
    private static final int FIGURE = 7;
    private static final Comparator<Place> WORST_FIRST = Comparator.comparing(
                    (Place place) -> place.problem().isEmpty())
            .thenComparing(place -> -Verdicts.rank(place.verdict()));

    private record Figure(String heading, String key, DoubleFunction<String> format) {}

    private static final List<Figure> FIGURES = List.of(
            new Figure("UP%", "availabilityPercent", Text::count),
            new Figure("CPU%", "cpuPercent", Text::count),
            new Figure("HEAP%", "heapPercent", Text::count),
            new Figure("P99-MS", "responseP99Millis", Text::figure),
            new Figure("THREADS", "threads", Text::count),
            new Figure("QUEUE", "queueLength", Text::count),
            new Figure("DONE/S", "throughput", Text::figure));

    private final List<Place> rows = new ArrayList<>();
    private final List<Figure> figures;
    private final boolean zoned;
    private final int nameWidth;

    NodeTable(Sample sample, int width) {
        List<Place> zones = sample.places().stream()
                .map(Place::new)
                .filter(Place::isZone)
                .sorted(WORST_FIRST)
                .toList();
        List<Place> nodes = sample.nodes().stream().sorted(WORST_FIRST).toList();
        zoned = zones.size() > 1;
        rows.add(new Place(sample.places().get(0)));
        for (Place zone : zones) {
            if (zoned) {
                rows.add(zone);
            }
            nodes.stream().filter(node -> node.zone().equals(zone.name())).forEach(rows::add);
        }
        int longest = rows.stream().map(this::label).mapToInt(Text::width).max().orElseThrow();
        nameWidth = Math.max(1, Math.min(longest, width / 3));
        figures = FIGURES.stream()
                .limit(Math.max(0, (width - nameWidth - VERDICT - 1) / (FIGURE + 1)))
                .toList();
    }

    List<Place> rows() {
        return rows;
    }

    String headings() {
        return line(
                "NODE",
                "VERDICT",
                figures.stream().map(each -> Text.right(each.heading, FIGURE)).toList());
    }

    /** A missing node has the reason in place of figures. */
    String row(Place place) {
        return line(
                label(place),
                place.verdict(),
                place.isNode() && place.missing()
                        ? List.of(place.problem())
                        : figures.stream()
                                .map(each -> Text.right(each.format.apply(place.figure(each.key)), FIGURE))
                                .toList());
    }

    private String line(String name, String verdict, List<String> cells) {
        return Text.left(name, nameWidth) + " " + Text.left(verdict, VERDICT) + " " + String.join(" ", cells);
    }

    private String label(Place place) {
        return " ".repeat(place.isZone() ? 1 : !place.isNode() ? 0 : zoned ? 2 : 1) + place.name();
    }
}
