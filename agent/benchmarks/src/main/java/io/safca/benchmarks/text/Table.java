package io.safca.benchmarks.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A Markdown table, padded so that it also reads well in a terminal. */
public final class Table {
    /** The cell of a figure that was not measured, or does not apply. */
    public static final String NONE = "-";

    private final List<List<String>> lines = new ArrayList<>();

    public Table(String... headings) {
        this(List.of(headings));
    }

    public Table(List<String> headings) {
        add(headings);
    }

    public static String number(double value, int decimals) {
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    public static String percent(double share, int decimals) {
        return number(100 * share, decimals) + "%";
    }

    public static String target(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }

    public void add(String... cells) {
        add(List.of(cells));
    }

    public void add(List<String> cells) {
        lines.add(cells.stream()
                .map(cell -> cell.replaceAll("[\\\\|<\\[`]", "\\\\$0"))
                .toList());
    }

    @Override
    public String toString() {
        int[] widths = IntStream.range(0, lines.get(0).size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .reduce(3, Math::max))
                .toArray();
        List<List<String>> ruled = new ArrayList<>(lines);
        ruled.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return ruled.stream().map(line -> pad(line, widths)).collect(Collectors.joining());
    }

    private static String pad(List<String> cells, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(
                        i -> cells.get(i) + " ".repeat(widths[i] - cells.get(i).length()))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
