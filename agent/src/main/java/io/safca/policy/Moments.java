package io.safca.policy;

import java.util.DoubleSummaryStatistics;

/** The running mean and population deviation of some numbers. */
final class Moments {
    private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics squares = new DoubleSummaryStatistics();

    void add(double value) {
        values.accept(value);
        squares.accept(value * value);
    }

    long count() {
        return values.getCount();
    }

    double mean() {
        return values.getAverage();
    }

    double deviation() {
        return Math.sqrt(Math.max(0, squares.getAverage() - mean() * mean()));
    }

    Moments copy() {
        Moments copy = new Moments();
        copy.values.combine(values);
        copy.squares.combine(squares);
        return copy;
    }
}
