package io.safca.demo.figures;

import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.stat.descriptive.rank.Percentile.EstimationType;

/** Percentiles of response times. */
public final class Percentiles {
    private Percentiles() {}

    /** Returns one of the values, as a histogram does, or NaN if there are none. */
    public static double nearestRank(double[] values, double percent) {
        return new Percentile().withEstimationType(EstimationType.R_1).evaluate(values, percent);
    }
}
