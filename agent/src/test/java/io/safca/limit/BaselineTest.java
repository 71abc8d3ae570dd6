package io.safca.limit;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

class BaselineTest {
    private static final long HIT = MILLI / 10;
    private static final long MISS = 100 * MILLI;

    private final Baseline baseline = Baseline.ofPool();

    private void see(int tasks, boolean crowded, IntToLongFunction runTime) {
        for (int task = 0; task < tasks; task++) {
            baseline.add(runTime.applyAsLong(task), true, 8, crowded);
            var unused = baseline.update();
        }
    }

    @Test
    void cacheHitsCountInTheCostAlone() {
        see(400, false, task -> task % 5 == 0 ? MISS : HIT);

        assertThat(baseline.mean()).isEqualTo((double) MISS);
        assertThat(baseline.cost()).isCloseTo(MISS / 5.0, withinPercentage(1));
    }

    @Test
    void aRunOfHitsIsNoNewWorkload() {
        see(400, false, task -> task % 10 == 0 ? MISS : HIT);
        see(100, true, task -> HIT);

        assertThat(baseline.mean()).isEqualTo((double) MISS);
    }

    @Test
    void slowFirstTasksAreSoonForgottenEvenUnderALoan() {
        see(20, false, task -> task < 8 ? SECOND : 5 * MILLI);
        see(70, true, task -> 5 * MILLI);

        assertThat(baseline.mean()).isEqualTo(5.0 * MILLI);
    }

    @Test
    void aSlowerWorkloadReplacesTheMemoryUnlessALoanMayBeTheCause() {
        see(400, false, task -> MISS);
        see(400, true, task -> 3 * MISS);
        assertThat(baseline.mean()).isEqualTo((double) MISS);

        see(40, false, task -> 3 * MISS);
        assertThat(baseline.mean()).isEqualTo(3.0 * MISS);
    }

    @Test
    void failedTasksTrainNoRunTime() {
        see(100, false, task -> MISS);
        for (int task = 0; task < 100; task++) {
            baseline.add(MISS / 4, false, 8, false);
            var unused = baseline.update();
        }

        assertThat(baseline.mean()).isEqualTo((double) MISS);
        assertThat(baseline.failureShare()).isCloseTo(0.5, withinPercentage(1));
    }
}
