package io.safca.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.protocol.settings.Architecture;
import io.safca.reconfig.ReconfigFixture;
import org.junit.jupiter.api.Test;

/** No line says that something has changed to what it was. */
class PoolEventRecorderTest extends ReportFixture {
    private final ReconfigFixture fixture = new ReconfigFixture("");
    private final Pool pool = fixture.pools.open("orders");
    private final PoolEventRecorder recorder = new PoolEventRecorder(pool, events);

    @Test
    void aDecisionThatKeepsTheThreadsNamesThemOnce() {
        record(Decision.because(credit(4), "threads help"));
        record(Decision.because(credit(4), "more do not"));

        assertThat(logged()).containsExactly("threads 4 -> 8 by auto: threads help", "threads 8 by auto: more do not");
    }

    @Test
    void aFlipThatOutlivesItsPlanNamesThatPlansArchitecture() {
        record(Decision.quiet(new Plan(Architecture.DTC, 4, new Plan.Trigger.QueueFull(10, 5))));
        record(Decision.quiet(Plan.HSHA));
        pool.history().flipped();
        record(Decision.quiet(Plan.HSHA));
        recorder.close();

        assertThat(logged())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("architecture HSHA -> DTC by"),
                        line -> assertThat(line).startsWith("architecture DTC -> HSHA by"));
    }

    private static Plan credit(int extra) {
        return new Plan(Architecture.ELASTIC, extra, new Plan.Trigger.Backlog(0));
    }

    private void record(Decision decision) {
        recorder.record(sample(0), advice(decision), fixture.effective(pool));
    }
}
