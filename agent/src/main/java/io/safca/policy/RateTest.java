package io.safca.policy;

import java.util.DoubleSummaryStatistics;

/** Compares an interval's arrival rate with those since the last switch. */
sealed interface RateTest {
    boolean rose(double rate);

    boolean fell(double rate);

    /** The rate that a rise is measured from. */
    double normal();

    void add(double rate);

    void restart(double rate);

    /** SAFCA-A: a rise by x on the previous interval. A fall is from the peak, since it may take several intervals. */
    final class Change implements RateTest {
        private final double by;
        private double previous = Double.NaN;
        private double peak;

        Change(double by) {
            this.by = by;
        }

        @Override
        public boolean rose(double rate) {
            return rate > (1 + by) * previous;
        }

        @Override
        public boolean fell(double rate) {
            return rate < (1 - by) * peak;
        }

        @Override
        public double normal() {
            return previous;
        }

        @Override
        public void add(double rate) {
            previous = rate;
            peak = Math.max(peak, rate);
        }

        @Override
        public void restart(double rate) {
            previous = rate;
            peak = rate;
        }
    }

    /** SAFCA-B: more than one population deviation from the running mean. */
    final class Deviation implements RateTest {
        private DoubleSummaryStatistics rates = new DoubleSummaryStatistics();
        private DoubleSummaryStatistics squares = new DoubleSummaryStatistics();

        @Override
        public boolean rose(double rate) {
            return rates.getCount() > 0 && rate > normal() + deviation();
        }

        @Override
        public boolean fell(double rate) {
            return rate < normal() - deviation() || rate == 0;
        }

        @Override
        public double normal() {
            return rates.getAverage();
        }

        private double deviation() {
            return Math.sqrt(Math.max(0, squares.getAverage() - normal() * normal()));
        }

        @Override
        public void add(double rate) {
            rates.accept(rate);
            squares.accept(rate * rate);
        }

        @Override
        public void restart(double rate) {
            rates = new DoubleSummaryStatistics();
            squares = new DoubleSummaryStatistics();
            add(rate);
        }
    }
}
