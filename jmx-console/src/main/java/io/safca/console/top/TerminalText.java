package io.safca.console.top;

import io.safca.console.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jline.utils.AttributedString;

/** Fits text to a terminal's columns, of which a character may take two. All that it returns is {@link Printable}. */
final class TerminalText {
    private TerminalText() {}

    static int width(String text) {
        return new AttributedString(Printable.line(text)).columnLength();
    }

    /** Padded to the width, or cut to it with a tilde at the end. */
    static String left(String text, int width) {
        String cut = cut(text, width);
        return cut + " ".repeat(Math.max(0, width - width(cut)));
    }

    /** Padded but never cut, since half a number would mislead. */
    static String right(String text, int width) {
        return " ".repeat(Math.max(0, width - width(text))) + Printable.line(text);
    }

    /** Breaks at spaces, and inside a word that is longer than a line. */
    static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        String rest = Printable.line(text);
        while (width(rest) > width) {
            int fits =
                    Math.max(rest.offsetByCodePoints(0, 1), start(rest, width).length());
            int space = rest.lastIndexOf(' ', fits);
            int end = space > 0 ? space : fits;
            lines.add(rest.substring(0, end));
            rest = rest.substring(end).stripLeading();
        }
        lines.add(rest);
        return lines;
    }

    /** With one decimal while that says something. */
    static String figure(double value) {
        return value > 0 && value < 99.95 ? String.format(Locale.ROOT, "%.1f", value) : count(value);
    }

    static String count(double value) {
        return Double.isFinite(value) ? Long.toString(Math.round(value)) : "-";
    }

    private static String cut(String text, int width) {
        String safe = Printable.line(text);
        return width(safe) <= width ? safe : start(safe, Math.max(0, width - 1)) + "~";
    }

    private static String start(String safe, int width) {
        return new AttributedString(safe).columnSubSequence(0, width).toString();
    }
}
