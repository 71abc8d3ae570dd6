package io.safca.limit;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.limit.ConcurrencyLimit.Pace;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** The controller by itself, on waves of tasks. The simulations of pools and servers test it in place. */
class ConcurrencyLimitTest {
    private static final int SIZE = 16;
    private static final long RUN = 100 * MILLI;

    private ConcurrencyLimit limit = new ConcurrencyLimit(Baseline.ofPool(), Pace.EAGER);
    private long now = SECOND;

    /** That many tasks start at once, and end together. Returns the limit after that. */
    private int wave(int tasks, long run, IntPredicate good) {
        for (int task = 0; task < tasks; task++) {
            SlowdownSample observed = limit.started(now, tasks, SIZE);
            limit.ended(run, good.test(task), tasks, tasks > SIZE, 1);
            if (observed != null) {
                observed.ended(run, good.test(task));
            }
        }
        return after(Math.max(run, 2 * RUN + MILLI));
    }

    private int wave(int tasks, long run) {
        return wave(tasks, run, task -> true);
    }

    private int after(long time) {
        now += time;
        limit.review(now, SIZE, true);
        return limit.value(SIZE);
    }

    private int learn() {
        wave(SIZE, RUN);
        return wave(SIZE, RUN);
    }

    @Test
    void itStaysAtTheSizeWithoutAHistoryAndThenDoubles() {
        assertThat(wave(SIZE, RUN)).isEqualTo(SIZE);
        assertThat(wave(SIZE, RUN)).isEqualTo(2 * SIZE);
    }

    @Test
    void thrashingShowsBeforeAnySlowedTaskEnds() {
        int tried = learn();
        for (int task = 0; task < tried; task++) {
            var unused = limit.started(now, tried, SIZE);
        }

        assertThat(after(RUN * 3 / 2)).isEqualTo(SIZE);
        assertThat(limit.bottleneck()).startsWith("with 32 running at once");
    }

    @Test
    void aPauseOfTheJvmIsNoSlowdown() {
        int tried = learn();
        for (int task = 0; task < tried; task++) {
            var unused = limit.started(now, tried, SIZE);
        }
        limit.paused();

        assertThat(after(SECOND)).isEqualTo(tried);
    }

    @Test
    void tasksThatFailOrHitACacheAreNoGain() {
        int tried = learn();

        assertThat(wave(tried, RUN / 100)).isEqualTo(tried);
        assertThat(wave(tried, RUN, task -> false)).isEqualTo(SIZE);
    }

    @Test
    void failuresAtTheUsualRateCostNoGain() {
        IntPredicate usual = task -> task % 2 == 0;
        for (int waves = 0; waves < 4; waves++) {
            wave(SIZE, RUN, usual);
        }

        assertThat(wave(2 * SIZE, RUN, usual)).isGreaterThan(4 * SIZE);
    }

    @Test
    void aFailedStepIsFollowedByARestAndAShortOne() {
        assertThat(wave(learn(), 2 * RUN)).isEqualTo(SIZE);
        assertThat(after(SECOND)).isEqualTo(SIZE);

        assertThat(after(5 * SECOND)).isEqualTo(SIZE + 2);
    }

    @Test
    void aCautiousLimitWantsSeveralRoundsAndKeepsTwoStepsWithinTwiceTheSize() {
        limit = new ConcurrencyLimit(Baseline.ofSlowEndpoint(), Pace.CAUTIOUS);
        assertThat(learn()).isEqualTo(SIZE);
        int first = learn();

        for (int round = 1; round < 4; round++) {
            assertThat(wave(first, RUN)).isEqualTo(first);
        }

        assertThat(wave(first, RUN)).isBetween(first + 1, 2 * SIZE);
    }
}
