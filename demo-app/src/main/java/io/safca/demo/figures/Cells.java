package io.safca.demo.figures;

import java.util.Locale;

/** Figures as a table shows them. One that is NaN was not measured. */
public final class Cells {
    /** The cell of a figure that was not measured, or does not apply. */
    public static final String NONE = "-";

    private Cells() {}

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String number(double value, int decimals) {
        return number(value, decimals, "");
    }

    public static String number(double value, int decimals, String unit) {
        return Double.isNaN(value) ? NONE : String.format(Locale.ROOT, "%,." + decimals + "f", value) + unit;
    }

    public static String millis(double value) {
        return number(value, 0, " ms");
    }

    public static String percent(double value) {
        return number(value, 1, "%");
    }

    /** Shows a share of 1 as 100%. */
    public static String share(double share, int decimals) {
        return number(100 * share, decimals, "%");
    }

    public static String target(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }
}
