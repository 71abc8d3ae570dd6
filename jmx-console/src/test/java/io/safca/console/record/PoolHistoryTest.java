package io.safca.console.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.predict.model.Delay;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

public class PoolHistoryTest {
    @Test
    void thePeakIsTheBusiestTenSeconds() {
        // 10 a second, and 100 more in each of seconds 21 to 25.
        PoolHistory pool = new PoolHistory(
                "orders",
                IntStream.rangeClosed(0, 50)
                        .mapToObj(t -> sample(t, 10 * t + 100 * Math.max(0, Math.min(5, t - 20)), 1, 0))
                        .toList());

        assertThat(pool.meanRate()).isEqualTo(20);
        assertThat(pool.peakRate()).isEqualTo(60);
    }

    @Test
    void aCounterThatFallsBeganAgain() {
        PoolHistory pool =
                new PoolHistory("orders", List.of(sample(0, 500, 1, 0), sample(1, 510, 1, 0), sample(2, 30, 1, 0)));

        assertThat(pool.meanRate()).isEqualTo(20);
    }

    @Test
    void runTimesArePooledByTheirTasks() {
        PoolHistory pool =
                new PoolHistory("orders", List.of(sample(0, 0, 999, 0), sample(1, 80, 10, 0), sample(2, 100, 60, 0)));

        assertThat(pool.runTime()).contains(new Delay(20, 20));
    }

    public static RecordedSample sample(int second, int tasks, double mean, double deviation) {
        return new RecordedSample(
                1000L * second,
                "ORDINARY",
                "HSHA",
                "HEALTHY",
                false,
                4,
                32,
                10,
                tasks,
                tasks,
                0,
                4,
                0,
                0,
                0,
                0,
                mean,
                deviation,
                0,
                0);
    }
}
