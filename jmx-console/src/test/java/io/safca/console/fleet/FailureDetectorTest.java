package io.safca.console.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FailureDetectorTest {
    private static final long MILLI = 1_000_000;

    private final FailureDetector detector = new FailureDetector();

    private void replies(int times, long... millis) {
        IntStream.range(0, times).forEach(i -> detector.replied(millis[i % millis.length] * MILLI));
    }

    @Test
    void aNearNodeGetsTheFloor() {
        replies(20, 3, 5);

        assertThat(detector.timeout()).isEqualTo(FailureDetector.FLOOR);
    }

    @Test
    void theTimeoutIsTheMeanAndFourDeviations() {
        replies(1, 800);
        assertThat(detector.timeout()).isEqualTo((800 + 4 * 400) * MILLI);

        replies(1, 1600);
        assertThat(detector.timeout()).isEqualTo((900 + 4 * 500) * MILLI);
    }

    @Test
    void aLateReplyClearsTheNodeAndLengthensItsTimeoutForAWhile() {
        replies(20, 4);
        assertThat(detector.suspect()).isTrue();
        assertThat(detector.suspect()).isFalse();

        assertThat(detector.replied(600_000 * MILLI)).isTrue();
        assertThat(detector.suspected()).isFalse();
        assertThat(detector.timeout()).isBetween(2000 * MILLI, 2500 * MILLI);
        replies(20, 4);
        assertThat(detector.timeout()).isEqualTo(FailureDetector.FLOOR);
    }

    @Test
    void aNodeThatHasBecomeSlowStopsBeingSuspected() {
        replies(20, 4);
        replies(3, 5000);

        assertThat(detector.timeout()).isGreaterThan(5000 * MILLI);
    }
}
