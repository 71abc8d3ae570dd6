package io.safca.demo.figures;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table with its first column aligned left and the others right, as plain text or as Markdown. */
public final class ResultTable {
    private final List<List<String>> rows = new ArrayList<>();

    public ResultTable(String... headings) {
        this(List.of(headings));
    }

    public ResultTable(List<String> headings) {
        rows.add(headings);
    }

    public void row(String... cells) {
        row(List.of(cells));
    }

    public void row(List<String> cells) {
        rows.add(cells);
    }

    public void print(PrintWriter out) {
        aligned(rows).forEach(row -> out.println(String.join("   ", row)));
        out.flush();
    }

    /** It is padded, so that it also reads well in a terminal. */
    public String markdown() {
        List<List<String>> lines = aligned(rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell.replaceAll("[\\\\|<\\[`]", "\\\\$0"))
                        .toList())
                .toList());
        List<String> headings = lines.get(0);
        String rule = IntStream.range(0, headings.size())
                .mapToObj(column -> "-".repeat(headings.get(column).length() + 1) + (column == 0 ? "-" : ":"))
                .collect(Collectors.joining("|", "|", "|\n"));
        return line(headings)
                + rule
                + lines.stream().skip(1).map(ResultTable::line).collect(Collectors.joining());
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static List<List<String>> aligned(List<List<String>> rows) {
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> padded(rows, row.get(column), column))
                        .toList())
                .toList();
    }

    private static String padded(List<List<String>> rows, String cell, int column) {
        int width =
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
        String padding = " ".repeat(width - cell.length());
        return column == 0 ? cell + padding : padding + cell;
    }
}
