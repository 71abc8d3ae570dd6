package io.safca.console.predict;

import java.util.Locale;

/** Numbers as a person reads them. */
public final class NumberText {
    private NumberText() {}

    /** Three digits or more, without an exponent. */
    public static String number(double value) {
        return format(value, decimals(value));
    }

    public static String millis(double value) {
        return number(value) + " ms";
    }

    public static String percent(double ratio) {
        return number(100 * ratio) + "%";
    }

    public static String interval(Estimate estimate) {
        int decimals = decimals(estimate.value());
        return format(estimate.value(), decimals)
                + (estimate.value() == 0 ? "" : " +-" + format(estimate.margin(), decimals));
    }

    public static String percentInterval(Estimate ratio) {
        return interval(new Estimate(100 * ratio.value(), 100 * ratio.low(), 100 * ratio.high()));
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    private static int decimals(double value) {
        return value == 0 ? 0 : (int) Math.max(0, Math.min(6, 2 - Math.floor(Math.log10(Math.abs(value)))));
    }

    private static String format(double value, int decimals) {
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }
}
