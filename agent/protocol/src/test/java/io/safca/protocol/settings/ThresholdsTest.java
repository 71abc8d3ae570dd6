package io.safca.protocol.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TCC shares fairly if q > p(p+1)/(p+2) and w >= 1 - (p/q - 1)^2. The cases lie on either side of those bounds. */
class ThresholdsTest {
    @ParameterizedTest
    @CsvSource({"25, 14, 39", "25, 13.9, 36.3", "50, 30.1, 57", "100, 80, 93.75"})
    void fairParametersPass(double add, double gain, double cut) {
        assertThatNoException().isThrownBy(tcc(add, gain, cut)::check);
    }

    @ParameterizedTest
    @CsvSource({
        "25, 13.8, 39, must be above 13.9 and below 25",
        "25, 25, 99, must be above 13.9 and below 25",
        "50, 29.9, 90, must be above 30 ",
        "25, 14, 38.2, must be at least 38.3",
        "100, 80, 93.7, must be at least 93.8",
        "25, 14, 100, below 100"
    })
    void unfairOnesAreRefusedWithTheBound(double add, double gain, double cut, String bound) {
        assertThatIllegalArgumentException()
                .isThrownBy(tcc(add, gain, cut)::check)
                .withMessageContaining(bound);
    }

    @Test
    void theDefaultsFitTogether() {
        assertThatNoException().isThrownBy(Thresholds.DEFAULT::check);
    }

    @Test
    void aStepCannotRemoveEveryThread() {
        assertThatIllegalArgumentException()
                .isThrownBy(Thresholds.DEFAULT.with(Threshold.TCC_REMOVE, 100)::check)
                .withMessage("tcc-remove=100 must be below 100");
    }

    @Test
    void lowCannotBeAboveFull() {
        assertThatIllegalArgumentException()
                .isThrownBy(Thresholds.DEFAULT.with(Threshold.QUEUE_FULL, 10).with(Threshold.QUEUE_LOW, 11)::check)
                .withMessage("queue-low=11 is above queue-full=10");
    }

    @ParameterizedTest
    @CsvSource({"8x, 10, 80", "1.5x, 3, 4", "40, 10, 40", "4, 10, 10", "1000x, 5000, 1000000"})
    void aCeilingIsNeverBelowThePoolsSize(String ceiling, int size, int threads) {
        assertThat(Ceiling.parse(ceiling).threads(size)).isEqualTo(threads);
    }

    private static Thresholds tcc(double add, double gain, double cut) {
        return Thresholds.DEFAULT
                .with(Threshold.TCC_ADD, add)
                .with(Threshold.TCC_GAIN, gain)
                .with(Threshold.TCC_CUT, cut);
    }
}
