package io.safca.policy.auto;

import static io.safca.protocol.Text.number;

import io.safca.model.Sample;
import io.safca.policy.evidence.Baseline;
import io.safca.policy.evidence.Evidence;
import io.safca.protocol.Nanos;

/** One sample as the phases of {@code auto} see it: with a baseline, and with the stuck workers left out. */
record LoadSample(Sample sample, Evidence evidence, TaskProgress work) {
    /** A thread pays its way if it adds this share of what a thread usually completes. */
    static final double FAIR_GAIN = 0.5;

    /** No measurement is shorter, so that one hiccup of the machine is not a finding. */
    private static final long LEAST_SPAN = 30 * Nanos.MILLI;

    Baseline baseline() {
        return evidence.baseline;
    }

    int stuck() {
        return evidence.stuck.count();
    }

    long now() {
        return sample.now();
    }

    /** The workers that the pool has with no loan. */
    int own() {
        return Math.max(1, sample.workers().residents());
    }

    int busy() {
        return sample.running().size() - stuck();
    }

    double run() {
        return baseline().mean();
    }

    double variation() {
        return baseline().variation();
    }

    /** How many threads would do that work at the usual speed. */
    double useful(TaskProgress done) {
        return done.throughput() * run();
    }

    /** The useful threads that {@code busy} ones must amount to, if each borrowed one is to pay its way. */
    double fairUse(double busy) {
        return Math.min(busy, own() + FAIR_GAIN * (busy - own()));
    }

    /** Whether a span is long enough to even out waves of completions. */
    boolean spansRuns(TaskProgress done) {
        return done.elapsed() >= Math.max(LEAST_SPAN, 2 * run());
    }

    /** Failures beyond what the baseline explains. */
    double excessFailures(TaskProgress done) {
        return done.failed() - (2 * baseline().failureShare() + 0.05) * done.completed();
    }

    static String describe(TaskProgress done) {
        return number(done.threads()) + " threads completed " + number(done.throughput() * Nanos.SECOND) + "/s";
    }
}
