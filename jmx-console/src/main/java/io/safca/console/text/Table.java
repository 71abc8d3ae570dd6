package io.safca.console.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows under headings, each column as wide as its widest cell. */
public record Table<R>(List<Column<R>> columns) {
    public List<String> lines(List<R> rows) {
        List<List<String>> cells =
                columns.stream().map(column -> column.paddedCells(rows)).toList();
        return IntStream.rangeClosed(0, rows.size())
                .mapToObj(line -> cells.stream()
                        .map(column -> column.get(line))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    public record Column<R>(String heading, boolean alignLeft, Function<R, String> cell) {
        public static <R> Column<R> left(String heading, Function<R, String> cell) {
            return new Column<>(heading, true, cell);
        }

        public static <R> Column<R> right(String heading, Function<R, String> cell) {
            return new Column<>(heading, false, cell);
        }

        private List<String> paddedCells(List<R> rows) {
            List<String> cells = new ArrayList<>(List.of(heading));
            rows.forEach(row -> cells.add(Printable.line(cell.apply(row))));
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            String format = (alignLeft ? "%-" : "%") + width + "s";
            return cells.stream().map(format::formatted).toList();
        }
    }
}
