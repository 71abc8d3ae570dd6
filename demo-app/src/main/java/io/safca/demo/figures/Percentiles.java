package io.safca.demo.figures;

import org.apache.commons.statistics.descriptive.Quantile;
import org.apache.commons.statistics.descriptive.Quantile.EstimationMethod;

/** Percentiles of measured values. Each is NaN if there are none. */
public final class Percentiles {
    private static final Quantile QUANTILE = Quantile.withDefaults().withCopy(true);

    private Percentiles() {}

    /** Returns one of the values, as a histogram does. */
    public static double nearestRank(double[] values, double percent) {
        return QUANTILE.with(EstimationMethod.HF1).evaluate(values, percent / 100);
    }

    /** May lie between two values, as the median of an even number of them does. */
    public static double interpolated(double[] values, double percent) {
        return QUANTILE.with(EstimationMethod.HF6).evaluate(values, percent / 100);
    }
}
