package io.safca.policy.tcc;

import static io.safca.protocol.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.safca.model.Sample.Finished;
import org.junit.jupiter.api.Test;

/** TCC's rules for pauses and for the number of samples. */
class ThroughputComparisonTest {
    private static final Finished TASK = new Finished(1, 0, 20 * MILLI, false);

    @Test
    void theLargestHundredthIsDropped() {
        CompletionIntervals gaps = gaps(198, 10, 0);
        gaps.add(500.0 * MILLI, TASK);
        gaps.add(900.0 * MILLI, TASK);
        assertThat(gaps.perSecond()).isCloseTo(100, withinPercentage(0.01));

        CompletionIntervals often = gaps(98, 10, 0);
        often.add(1000.0 * MILLI, TASK);
        often.add(1990.0 * MILLI, TASK);
        assertThat(often.perSecond()).isCloseTo(50, withinPercentage(0.01));
    }

    @Test
    void theGapBetweenTwoWavesIsNoPause() {
        CompletionIntervals gaps = new CompletionIntervals(200);
        for (int i = 1; i <= 2000; i++) {
            gaps.add(i % 200 == 0 ? 20.0 * MILLI : 0, TASK);
        }
        assertThat(gaps.perSecond()).isCloseTo(10_000, withinPercentage(0.01));
    }

    /** m = 2 ms, and the band is 2 +- 0.5 ms: n = s (4 + 2) (1.96 / 0.5)^2. */
    @Test
    void eachSettingNeedsSamplesInProportionToItsDeviation() {
        ThroughputComparison close = new ThroughputComparison(gaps(40, 10, 4), gaps(40, 8, 2), 1.25);

        assertThat(close.needed(close.reference())).isCloseTo(368.8, withinPercentage(0.1));
        assertThat(close.needed(close.candidate())).isCloseTo(184.4, withinPercentage(0.1));
        assertThat(close.lacking(close.candidate())).isSameAs(close.candidate());
    }

    @Test
    void aCloseCaseGoesBackToTheReferenceForMore() {
        ThroughputComparison close = new ThroughputComparison(gaps(40, 10, 4), gaps(200, 8, 2), 1.25);

        assertThat(close.lacking(close.candidate())).isSameAs(close.reference());
    }

    @Test
    void aClearCaseIsDecidedAtOnce() {
        ThroughputComparison gain = new ThroughputComparison(gaps(40, 10, 4), gaps(40, 5, 2), 1.14);
        ThroughputComparison loss = new ThroughputComparison(gaps(40, 10, 4), gaps(40, 12, 2), 1.14);

        assertThat(gain.lacking(gain.candidate())).isNull();
        assertThat(gain.holds()).isTrue();
        assertThat(loss.lacking(loss.candidate())).isNull();
        assertThat(loss.holds()).isFalse();
    }

    @Test
    void aFewSamplesDecideNothing() {
        ThroughputComparison early = new ThroughputComparison(gaps(40, 10, 0), gaps(10, 1, 0), 1.14);

        assertThat(early.lacking(early.reference())).isSameAs(early.candidate());
    }

    private static CompletionIntervals gaps(int count, double meanMillis, double deviationMillis) {
        CompletionIntervals gaps = new CompletionIntervals(2);
        for (int i = 0; i < count; i++) {
            gaps.add((meanMillis + (i % 2 == 0 ? deviationMillis : -deviationMillis)) * MILLI, TASK);
        }
        return gaps;
    }
}
