package io.safca.protocol;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Wording for log lines, events and explanations. */
public final class Text {
    private static final int LONGEST_QUOTE = 120;
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Text() {}

    /** Replaces whatever could forge a log line or steer a terminal. */
    public static String plain(String foreign) {
        StringBuilder plain = new StringBuilder(foreign.length());
        for (int i = 0; i < foreign.length(); i++) {
            char c = foreign.charAt(i);
            int type = Character.getType(c);
            boolean steers = type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR;
            plain.append(steers ? '?' : c);
        }
        return plain.toString();
    }

    public static String quote(String foreign) {
        return '"'
                + plain(foreign.length() > LONGEST_QUOTE ? foreign.substring(0, LONGEST_QUOTE) + "..." : foreign)
                + '"';
    }

    /** Three significant digits, or all the digits of a whole number. */
    public static String number(double value) {
        if (Math.abs(value) >= 100 || !Double.isFinite(value)) {
            return Long.toString(Math.round(value));
        }
        return BigDecimal.valueOf(value)
                .round(THREE_DIGITS)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Every digit, so that it reads back as the same number. */
    public static String exact(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** {@code waitP99Millis} for {@code WAIT_P99_MILLIS}. */
    public static String camelCase(Enum<?> constant) {
        StringBuilder name = new StringBuilder();
        for (String word : constant.name().split("_", -1)) {
            int kept = name.isEmpty() ? 0 : 1;
            name.append(word, 0, kept).append(word.substring(kept).toLowerCase(Locale.ROOT));
        }
        return name.toString();
    }

    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    public static String duration(long nanos) {
        return duration((double) nanos);
    }

    public static String duration(double nanos) {
        if (nanos >= 120 * Nanos.SECOND) {
            return number(nanos / (60 * Nanos.SECOND)) + " min";
        }
        return nanos >= Nanos.SECOND ? number(nanos / Nanos.SECOND) + " s" : number(nanos / Nanos.MILLI) + " ms";
    }

    /** "1 task", "2 tasks". */
    public static String count(long n, String noun) {
        return n + " " + noun + (n == 1 ? "" : "s");
    }
}
