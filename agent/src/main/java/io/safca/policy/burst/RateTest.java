package io.safca.policy.burst;

import io.safca.policy.evidence.Moments;

/** The band of arrival rates that count as no change, from the intervals since the last switch. */
public sealed interface RateTest {
    /** A rate above this is a rise. None is, until a rate has been added. */
    double upperLimit();

    /** A rate below this is a fall. */
    double lowerLimit();

    /** The rate that a rise is measured from. */
    double normal();

    void add(double rate);

    /** Forgets every rate. */
    void restart();

    /** SAFCA-A: a rise by x on the previous interval. A fall is from the peak, since it may take several intervals. */
    final class Change implements RateTest {
        private final double by;
        private double previous = Double.POSITIVE_INFINITY;
        private double peak;

        public Change(double by) {
            this.by = by;
        }

        @Override
        public double upperLimit() {
            return (1 + by) * previous;
        }

        /** From an x of 100% up, no rate could fall by x; so the limit is then the rate from which the peak is a rise. */
        @Override
        public double lowerLimit() {
            return by < 1 ? (1 - by) * peak : peak / (1 + by);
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
        public void restart() {
            previous = Double.POSITIVE_INFINITY;
            peak = 0;
        }
    }

    /** SAFCA-B: one population deviation on each side of the running mean. */
    final class Deviation implements RateTest {
        private Moments rates = new Moments();

        @Override
        public double upperLimit() {
            return rates.count() == 0 ? Double.POSITIVE_INFINITY : normal() + rates.deviation();
        }

        @Override
        public double lowerLimit() {
            return normal() - rates.deviation();
        }

        @Override
        public double normal() {
            return rates.mean();
        }

        @Override
        public void add(double rate) {
            rates.add(rate);
        }

        @Override
        public void restart() {
            rates = new Moments();
        }
    }
}
