package io.safca.policy.burst;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class RateTestTest {
    @Test
    void aChangeRisesFromThePreviousRateAndFallsFromThePeak() {
        RateTest test = having(new RateTest.Change(0.25), 100, 200, 160);

        assertThat(test.normal()).isEqualTo(160);
        assertThat(test.upperLimit()).isEqualTo(200);
        assertThat(test.lowerLimit()).isEqualTo(150);
    }

    @Test
    void aChangeOfOverAHundredPercentCanStillFall() {
        assertThat(having(new RateTest.Change(1.5), 200).lowerLimit()).isEqualTo(80);
    }

    @Test
    void theDeviationIsThePopulations() {
        RateTest test = having(new RateTest.Deviation(), 40, 60);

        assertThat(test.normal()).isEqualTo(50);
        assertThat(test.upperLimit()).isEqualTo(60);
        assertThat(test.lowerLimit()).isEqualTo(40);
    }

    @Test
    void aRestartForgetsEveryRate() {
        for (RateTest test : List.of(new RateTest.Change(0.2), new RateTest.Deviation())) {
            having(test, 500, 900).restart();

            assertThat(test.upperLimit()).isInfinite();
            assertThat(having(test, 50).normal()).isEqualTo(50);
            assertThat(test.lowerLimit()).isBetween(40.0, 50.0);
        }
    }

    private static RateTest having(RateTest test, double... rates) {
        DoubleStream.of(rates).forEach(test::add);
        return test;
    }
}
