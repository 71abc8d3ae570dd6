package io.safca.console.predict;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;

/** A figure of zero or more, and its 95% confidence interval. */
public record Estimate(double value, double low, double high) {
    /** Student's interval round the figure of a whole run, from the same figure in each batch of the run. */
    static Estimate of(double value, double[] batches) {
        int n = batches.length;
        double squares = Arrays.stream(batches)
                .map(batch -> (batch - value) * (batch - value))
                .sum();
        double margin = TDistribution.of(n - 1).inverseCumulativeProbability(0.975) * Math.sqrt(squares / (n - 1) / n);
        return new Estimate(value, Math.max(0, value - margin), value + margin);
    }

    /** The larger distance from the figure to an end of its interval. */
    public double margin() {
        return Math.max(high - value, value - low);
    }
}
