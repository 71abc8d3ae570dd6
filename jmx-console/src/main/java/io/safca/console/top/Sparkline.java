package io.safca.console.top;

import java.nio.charset.Charset;
import java.util.Arrays;

/** Draws a character for each value, on a scale from zero to the largest. Only zero gets the lowest mark. */
enum Sparkline {
    BLOCKS("▁▂▃▄▅▆▇█"),
    ASCII("_.:-=+*#");

    private final String marks;

    Sparkline(String marks) {
        this.marks = marks;
    }

    static Sparkline in(Charset charset) {
        return charset.newEncoder().canEncode(BLOCKS.marks) ? BLOCKS : ASCII;
    }

    static double peak(double[] values) {
        return Arrays.stream(values).filter(Double::isFinite).max().orElse(Double.NaN);
    }

    String draw(double[] values) {
        double peak = peak(values);
        StringBuilder line = new StringBuilder();
        for (double value : values) {
            line.append(Double.isFinite(value) ? mark(value, peak) : ' ');
        }
        return line.toString();
    }

    private char mark(double value, double peak) {
        return marks.charAt(value <= 0 ? 0 : (int) Math.max(1, Math.round(value / peak * (marks.length() - 1))));
    }
}
