package io.safca.policy;

import static io.safca.policy.simulation.Overload.Contender.AUTO;
import static io.safca.policy.simulation.Overload.Contender.CACHED;
import static io.safca.policy.simulation.Overload.Contender.FIXED;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.policy.simulation.Overload;
import io.safca.policy.simulation.Overload.Outcome;
import io.safca.policy.simulation.Scale;
import io.safca.protocol.Nanos;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code auto} against the better of a fixed and a cached pool. Time is simulated, so no figure depends on the machine. */
class OverloadTest {
    private static final int SEEDS = 2;

    @ParameterizedTest
    @EnumSource(
            names = {
                "BURST",
                "NOISY",
                "BACKLOG",
                "CPU",
                "THRASH",
                "CONNECTIONS",
                "NOISY_CONNECTIONS",
                "NOISY_THRASH",
                "MIXED",
                "YIELDING",
                "STALLING",
                "STUCK"
            })
    void autoMatchesTheBestFixedChoice(Overload workload) {
        assertThat(shareOfBest(workload, Scale.USUAL, workload.usualPeak)).isGreaterThan(0.97);
    }

    @ParameterizedTest
    @CsvSource({
        "BURST, 4, 2, 6",
        "BURST, 16, 2000, 6",
        "NOISY, 64, 200, 6",
        "NOISY, 8, 2000, 2.8",
        "BACKLOG, 4, 2, 3.2",
        "BACKLOG, 64, 2000, 6",
        "CPU, 2, 2, 6",
        "CPU, 2, 2000, 1.6",
        "THRASH, 4, 2, 2",
        "THRASH, 8, 50, 4",
        "THRASH, 4, 2000, 6",
        "THRASH, 16, 2000, 6",
        "CONNECTIONS, 4, 2, 6",
        "CONNECTIONS, 16, 2000, 6",
        "STUCK, 32, 20, 0.7"
    })
    void andAtOtherScales(Overload workload, int size, long runMillis, double peak) {
        assertThat(shareOfBest(workload, new Scale(size, runMillis), peak)).isGreaterThan(0.97);
    }

    /** These fall short of 97%. The floors keep them from getting worse. */
    @ParameterizedTest
    @CsvSource({"SHIFTING, 16, 200, 6, 0.85", "NOISY_THRASH, 64, 50, 2, 0.93", "NOISY_THRASH, 16, 200, 6, 0.93"})
    void aThrashingDownstreamCostsABoundedShare(
            Overload workload, int size, long runMillis, double peak, double floor) {
        assertThat(shareOfBest(workload, new Scale(size, runMillis), peak)).isGreaterThan(floor);
    }

    /** A cached pool is no peer here, since it serves the hits and nothing else. */
    @Test
    void cacheHitsDoNotHideThrashing() {
        assertThat(score(Overload.MIXED_THRASH, AUTO, Scale.USUAL, 2))
                .isGreaterThan(0.9 * score(Overload.MIXED_THRASH, FIXED, Scale.USUAL, 2));
    }

    /** The downstream carries three times what a fixed pool asks of it. */
    @Test
    void autoStaysNearAWiderKnee() {
        assertThat(shareOfBest(Overload.WIDE_THRASH, Scale.USUAL, 4)).isGreaterThan(2.3);
    }

    /** The ideal score is 0.8, and a cached pool's 0.7. */
    @Test
    void autoBeatsBothWhenTheBottleneckComesAndGoes() {
        assertThat(shareOfBest(Overload.SHIFTING, Scale.USUAL, 2.5)).isGreaterThan(1.07);
    }

    @ParameterizedTest
    @EnumSource(names = {"BURST", "NOISY", "BACKLOG"})
    void borrowedThreadsAreTimelyReusedAndReturned(Overload workload) {
        Outcome outcome = workload.run(AUTO, Scale.USUAL, workload.usualPeak, 1);

        assertThat(outcome.simulation().pool.counts().threadsCreated()).isBetween(1L, outcome.offered() / 10);
        assertThat((double) outcome.p99())
                .isLessThan(1.1
                        * workload.run(CACHED, Scale.USUAL, workload.usualPeak, 1)
                                .p99());
        assertThat(outcome.loanReturn()).isLessThan(5 * Nanos.SECOND);
    }

    private static double shareOfBest(Overload workload, Scale scale, double peak) {
        return score(workload, AUTO, scale, peak)
                / Math.max(score(workload, FIXED, scale, peak), score(workload, CACHED, scale, peak));
    }

    private static double score(Overload workload, Overload.Contender contender, Scale scale, double peak) {
        return LongStream.rangeClosed(1, SEEDS)
                .mapToDouble(seed -> workload.run(contender, scale, peak, seed).score())
                .sum();
    }
}
