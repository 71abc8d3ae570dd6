package io.safca.console.fleet.commit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolHealthTest {
    /** 1,000 tasks are offered before the change, and 1,000 after it. */
    @ParameterizedTest
    @CsvSource({
        "100, 119, 0, 0, ",
        "100, 121, 0, 0, p99 rose from 100.0 ms to 121.0 ms",
        "0.5, 2, 0, 0, ",
        "0, 500, 0, 0, ",
        "100, 100, 0, 1, rejected 1 of 1000",
        "100, 100, 100, 145, ",
        "100, 50, 100, 155, rejected 155 of 1000"
    })
    void itIsWorseBeyondTheToleranceAndTheNoise(
            double p99, double p99After, int rejected, int rejectedAfter, String why) {
        PoolHealth first = new PoolHealth(5000, 4000, 1000, 0, 0);
        PoolHealth atChange = new PoolHealth(6000, 4500, 1000 + rejected, 0, p99);

        String found = new PoolHealth(7000, 5000, 1000 + rejected + rejectedAfter, 0, p99After)
                .worseThan(first, atChange, 0.2);
        if (why == null) {
            assertThat(found).isNull();
        } else {
            assertThat(found).contains(why);
        }
    }

    @Test
    void aPoolThatStopsWithWorkWaitingIsWorseButOneThatWasHungOrIsIdleIsNot() {
        PoolHealth first = new PoolHealth(0, 0, 0, 0, 10);
        PoolHealth atChange = new PoolHealth(100, 100, 0, 0, 10);

        assertThat(new PoolHealth(150, 100, 0, 40, 10).stoppedSince(first, atChange))
                .isTrue();
        assertThat(new PoolHealth(150, 100, 0, 40, 10).stoppedSince(atChange, atChange))
                .isFalse();
        assertThat(atChange.stoppedSince(first, atChange)).isFalse();
    }
}
