package io.safca.demo.load;

import static io.safca.demo.load.LoadPhase.PhaseKind.BURST;
import static io.safca.demo.load.LoadPhase.PhaseKind.CALM;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArrivalScheduleTest {
    private static final List<LoadPhase> PHASES =
            List.of(new LoadPhase(CALM, ofSeconds(100), 50), new LoadPhase(BURST, ofSeconds(50), 200));

    @Test
    void theSeedDecidesTheArrivals() {
        assertThat(ArrivalSchedule.poisson(PHASES, 7))
                .isEqualTo(ArrivalSchedule.poisson(PHASES, 7))
                .isNotEqualTo(ArrivalSchedule.poisson(PHASES, 8));
    }

    @Test
    void eachPhaseHasItsOwnTimeAndRate() {
        ArrivalSchedule schedule = ArrivalSchedule.poisson(PHASES, 7);

        assertThat(schedule.length()).isEqualTo(ofSeconds(150));
        assertThat(seconds(schedule, 0)).isSorted().hasSizeBetween(4_750, 5_250).allMatch(at -> at >= 0 && at < 100);
        assertThat(seconds(schedule, 1))
                .isSorted()
                .hasSizeBetween(9_650, 10_350)
                .allMatch(at -> at >= 100 && at < 150);
    }

    @Test
    void gapsAreExponential() {
        List<Double> at = seconds(ArrivalSchedule.poisson(PHASES, 7), 1);

        for (double means : new double[] {0.25, 1, 3}) {
            long longer = IntStream.range(1, at.size())
                    .filter(i -> at.get(i) - at.get(i - 1) > means / 200)
                    .count();
            assertThat((double) longer / at.size()).isCloseTo(Math.exp(-means), within(0.015));
        }
    }

    private static List<Double> seconds(ArrivalSchedule schedule, int phase) {
        return schedule.arrivals().stream()
                .filter(arrival -> arrival.phase() == phase)
                .map(arrival -> arrival.nanos() / 1e9)
                .toList();
    }
}
