package io.safca.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Assessment;
import io.safca.model.Decision;
import io.safca.model.Event;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.planner.Planner;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.ReconfigFixture;
import org.junit.jupiter.api.Test;

/** A line says that something has changed only if it has, and for the true reason. */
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
        fixture.apply("orders:policy=safca-q");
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

    @Test
    void theKillSwitchEndsTheLoanAndNotTheBurst() {
        pool.history().flipped();
        record(0, Decision.quiet(credit(4)));

        switchMode(Mode.OFF);
        record(1, Decision.quiet(credit(4)));
        record(9, Decision.quiet(credit(4)));

        assertThat(logged())
                .hasSize(2)
                .last()
                .isEqualTo("architecture ELASTIC -> HSHA by agent: the mode is now off, after 1 s: 1 flip, up to 1"
                        + " borrowed thread, 0 rejected; the queue still has 1 task");
    }

    @Test
    void aRecallUnderLoadIsNoEndOfTheBurst() {
        pool.history().flipped();
        record(0, Decision.quiet(credit(4)));

        record(3, Decision.quiet(Plan.HSHA));

        assertThat(logged()).last().asString().contains("the loan ended").endsWith("the queue still has 1 task");
    }

    @Test
    void whatObserveWouldDoIsNoSwitchButWhatManageThenDoesIs() {
        switchMode(Mode.OBSERVE);
        record(0, Decision.because(credit(4), "threads help"));
        assertThat(events.since(0)).extracting(Event::subject).containsExactly(Event.PROPOSAL, Event.PROPOSAL);

        switchMode(Mode.MANAGE);
        pool.history().flipped();
        record(1, Decision.quiet(credit(4)));

        assertThat(logged()).hasSize(3).last().asString().startsWith("architecture HSHA -> ELASTIC by auto: a task");
    }

    @Test
    void aLastingArchitectureLeavesAndReturnsWithTheMode() {
        Decision lasting = Decision.quiet(Plan.of(Architecture.DTC));
        record(lasting);

        switchMode(Mode.OBSERVE);
        record(lasting);
        switchMode(Mode.MANAGE);
        record(lasting);

        assertThat(logged())
                .containsExactly(
                        "architecture DTC -> HSHA by agent: the mode is now observe",
                        "architecture HSHA -> DTC by auto: the mode is now manage");
    }

    private void switchMode(Mode mode) {
        fixture.apply("orders:mode=" + mode);
    }

    /** With a task that has waited for a second. */
    private void record(int second, Decision decision) {
        Sample one = sample(Nanos.SECOND);
        Sample later = new Sample(
                one.now() + second * Nanos.SECOND,
                one.elapsed(),
                false,
                one.counts(),
                one.workers(),
                one.queue(),
                one.running(),
                one.finished(),
                one.cpu());
        Assessment saturated = new Assessment(Verdict.SATURATED, "", 0, false);
        recorder.record(later, new Planner.Advice(decision, "auto", saturated, 0, decision), fixture.effective(pool));
    }

    private static Plan credit(int extra) {
        return new Plan(Architecture.ELASTIC, extra, new Plan.Trigger.Backlog(0));
    }

    private void record(Decision decision) {
        recorder.record(sample(0), advice(decision), fixture.effective(pool));
    }
}
