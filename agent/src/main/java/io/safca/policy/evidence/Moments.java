package io.safca.policy.evidence;

import java.util.DoubleSummaryStatistics;

/** The running mean and population deviation of some numbers. */
public final class Moments {
    private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics squares = new DoubleSummaryStatistics();

    public void add(double value) {
        values.accept(value);
        squares.accept(value * value);
    }

    public long count() {
        return values.getCount();
    }

    public double mean() {
        return values.getAverage();
    }

    public double deviation() {
        return Math.sqrt(Math.max(0, squares.getAverage() - mean() * mean()));
    }

    public Moments copy() {
        Moments copy = new Moments();
        copy.values.combine(values);
        copy.squares.combine(squares);
        return copy;
    }
}
