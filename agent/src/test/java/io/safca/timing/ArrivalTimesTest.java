package io.safca.timing;

import static io.safca.protocol.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrivalTimesTest {
    private final ArrivalTimes arrivals = new ArrivalTimes();

    /** Task n arrives at n milliseconds. */
    private void arrive(long tasks) {
        for (long place = 0; place < tasks; place++) {
            arrivals.stamp(place, place * MILLI);
        }
    }

    @Test
    void aWaitIsExactBehindAShortBacklog() {
        arrive(1000);

        for (long place = 1000 - 128; place < 1000; place++) {
            assertThat(arrivals.waitOf(place, 1000, 1000 * MILLI)).isEqualTo((1000 - place) * MILLI);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {129, 1025, 9000, 70_001, 500_000})
    void behindALongOneItIsShortByAtMostASixteenth(long backlog) {
        long arrived = 600_011;
        arrive(arrived);

        assertThat(arrivals.waitOf(arrived - backlog, arrived, arrived * MILLI))
                .isBetween(backlog * MILLI * 15 / 16, backlog * MILLI);
    }

    @Test
    void beyondItsReachItGivesTheOldestWaitThatItKnows() {
        long arrived = 1_000_000;
        arrive(arrived);

        assertThat(arrivals.waitOf(0, arrived, arrived * MILLI)).isBetween(500_000 * MILLI, arrived * MILLI);
    }

    @Test
    void aTaskWithNoStampOrAStampFromTheFutureHasNotWaited() {
        arrive(10);

        assertThat(arrivals.waitOf(10, 10, 20 * MILLI)).isZero();
        assertThat(arrivals.waitOf(-1, 10, 20 * MILLI)).isZero();
        assertThat(arrivals.waitOf(9, 10, 8 * MILLI)).isZero();
    }

    @Test
    void itsClockMayWrap() {
        long wrap = (1L << 44) * 1000;
        arrivals.stamp(0, wrap - MILLI);

        assertThat(arrivals.waitOf(0, 1, wrap + MILLI)).isEqualTo(2 * MILLI);
    }
}
