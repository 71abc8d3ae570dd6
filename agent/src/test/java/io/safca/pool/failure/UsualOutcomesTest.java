package io.safca.pool.failure;

import static io.safca.protocol.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UsualOutcomesTest {
    private static final long RUN = 20 * MILLI;

    @ParameterizedTest
    @ValueSource(ints = {8, 100})
    void aFewFarSlowerTasksDoNotMakeTheOthersEndTooSoon(int oneIn) {
        UsualOutcomes usual = new UsualOutcomes();

        for (int task = 1; task <= 400; task++) {
            usual.learn(0, task % oneIn == 0 ? 100 * RUN : RUN, false, false);

            assertThat(usual.isTooSoon(RUN)).isFalse();
            assertThat(usual.isTooSoon(RUN / 10)).isTrue();
        }
    }
}
