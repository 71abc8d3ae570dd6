package io.safca.policy.auto;

import static io.safca.policy.simulation.PoolSimulation.CALM;
import static io.safca.policy.simulation.PoolSimulation.EVEN;
import static io.safca.policy.simulation.Scale.USUAL;
import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.NEVER;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.policy.simulation.Downstream;
import io.safca.policy.simulation.PoolSimulation;
import io.safca.policy.simulation.Scale;
import io.safca.policy.simulation.SimulatedClock;
import io.safca.policy.simulation.SimulatedLoop.News;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lending for load, and the verdicts that go with it. */
class AutoTest {
    private final SimulatedClock world = new SimulatedClock(1);

    @Test
    void theVerdictFollowsABurstFromIdleToIdle() {
        PoolSimulation app = new PoolSimulation(world, Downstream.unlimited(world), USUAL);
        app.offer(SECOND, 0);
        assertThat(verdict(app)).isEqualTo(Verdict.IDLE);

        app.offer(2 * SECOND, 0.3);
        assertThat(verdict(app)).isEqualTo(Verdict.HEALTHY);
        assertThat(app.pool.mostBorrowed()).isZero();

        app.offer(2 * SECOND, 3);
        assertThat(verdict(app)).isEqualTo(Verdict.SATURATED);
        assertThat(app.loop.assessment().why())
                .matches("the load needs about [45]\\d threads, and the pool's size is 16");

        app.offer(3 * SECOND, 0.3);
        assertThat(verdict(app)).isEqualTo(Verdict.HEALTHY);

        app.offer(2 * SECOND, 0);
        assertThat(verdict(app)).isEqualTo(Verdict.IDLE);
        assertThat(app.pool.borrowed()).isZero();
        assertThat(app.loop.news()).isEmpty();
    }

    @Test
    void computingWorkersGetNoLoanAndFewLooks() {
        PoolSimulation app = new PoolSimulation(world, Downstream.computation(world), new Scale(2, 20)).warmUp();
        long looks = app.loop.looks();
        app.offer(3 * SECOND, 3);

        assertThat(app.loop.looks() - looks).isLessThan(35);
        assertThat(verdict(app)).isEqualTo(Verdict.CPU_BOUND);
        assertThat(app.pool.mostBorrowed()).isZero();
    }

    @Test
    void aLoanThatCompletesNoMoreIsRecalled() {
        PoolSimulation app = new PoolSimulation(world, Downstream.connections(world, 16), USUAL).warmUp();
        app.offer(3 * SECOND, 3);

        assertThat(verdict(app)).isEqualTo(Verdict.DOWNSTREAM);
        assertThat(app.loop.threads()).isLessThan(20);
        assertThat(app.loop.news()).extracting(News::reason).anyMatch(it -> it.startsWith("extra threads do not help"));
    }

    @Test
    void aProvenLoanGetsASecondChanceAfterAStallOfTheWorkers() {
        SimulatedClock stalled = new SimulatedClock(3);
        Downstream downstream = Downstream.stalling(stalled, 701 * MILLI, 9 * MILLI);
        PoolSimulation app = new PoolSimulation(stalled, downstream, new Scale(8, 2)).warmUp();

        app.offer(6 * SECOND, 3);

        assertThat(app.loop.news()).isEmpty();
    }

    @Test
    void aFirstBurstGetsTwiceTheSizeUntilItsTasksFinish() {
        PoolSimulation app = new PoolSimulation(world, Downstream.unlimited(world), new Scale(32, 200));
        app.offer(SECOND, 0.4);
        app.offer(180 * MILLI, 6);
        assertThat(app.pool.busy()).isEqualTo(64);

        app.offer(200 * MILLI, 6);
        assertThat(app.pool.busy()).isGreaterThan(160);
    }

    @Test
    void aLoanStopsNearAWiderBottleneck() {
        PoolSimulation app = new PoolSimulation(world, Downstream.connections(world, 48), USUAL).warmUp();
        app.offer(3 * SECOND, 6);

        assertThat(app.offer(2 * SECOND, 6).share()).isGreaterThan(0.45);
        assertThat(app.loop.threads()).isBetween(44, 80);
    }

    @Test
    void creditReturnsWhenTheBottleneckGoes() {
        PoolSimulation app = new PoolSimulation(world, Downstream.thrashing(world, 16, 0, 4 * SECOND), USUAL).warmUp();
        app.offer(2 * SECOND, 3);
        assertThat(verdict(app)).isEqualTo(Verdict.DOWNSTREAM);

        app.offer(5 * SECOND, 3);
        assertThat(app.offer(SECOND, 3).share()).isGreaterThan(0.95);
        assertThat(verdict(app)).isEqualTo(Verdict.SATURATED);
    }

    @Test
    void risingFailuresRecallALoan() {
        PoolSimulation app = new PoolSimulation(world, Downstream.quota(world, 24), USUAL).warmUp();
        app.load.then(3 * SECOND, 3);
        world.await(() -> !app.loop.news().isEmpty(), 100 * MILLI);

        assertThat(app.loop.news().get(0).reason()).contains("do not help", "tasks failed");
        assertThat(app.loop.threads()).isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource({"20, 50, 8", "10, 20, 16", "10, 100, 16"})
    void aFewLongTasksDoNotHideThatTheShortOnesThrash(int oneIn, int times, int knee) {
        assertThat(shareWithLongTasks(oneIn, times, knee, Mode.MANAGE))
                .isGreaterThan(0.95 * shareWithLongTasks(oneIn, times, knee, Mode.OFF));
    }

    private static double shareWithLongTasks(int oneIn, int times, int knee, Mode mode) {
        SimulatedClock own = new SimulatedClock(1);
        Downstream mix = Downstream.withLongCalls(own, oneIn, times, Downstream.thrashing(own, knee, 0, NEVER));
        PoolSimulation app =
                new PoolSimulation(own, mix, new Scale(16, 40), EVEN, 32, PoolSettings.DEFAULT.withMode(mode));
        app.offer(10 * SECOND, 0.5);
        return app.offer(15 * SECOND, 4).share();
    }

    @Test
    void aLongCalmDoesNotLengthenTheRestAfterABottleneck() {
        long burstAt = 600 * SECOND;
        Downstream downstream = Downstream.thrashing(world, 16, burstAt, burstAt + SECOND);
        PoolSimulation app = new PoolSimulation(world, downstream, USUAL).warmUp();
        world.runUntil(burstAt);
        app.offer(4 * SECOND, 2.5);

        assertThat(app.offer(SECOND, 2.5).share()).isGreaterThan(0.95);
    }

    @Test
    void tasksThatAlwaysFailGetALoanLikeAnyOthers() {
        PoolSimulation app = new PoolSimulation(world, Downstream.quota(world, 0), USUAL).warmUp();

        assertThat(app.offer(2 * SECOND, 3).share()).isGreaterThan(0.95);
    }

    @Test
    void demandBeyondTheCeilingStopsAtIt() {
        PoolSimulation app = new PoolSimulation(world, Downstream.unlimited(world), new Scale(4, 20)).warmUp();
        app.offer(2 * SECOND, 12);

        assertThat(app.pool.mostBorrowed()).isEqualTo(28);
        app.calmDown(0);
    }

    @Test
    void thereIsNoLoanWithoutAHistory() {
        PoolSimulation app = new PoolSimulation(world, Downstream.unlimited(world), new Scale(4, 200));
        app.load.then(3 * SECOND, 4);
        world.await(() -> app.pool.borrowed() > 0, 2 * SECOND);

        assertThat(app.pool.counts().completed()).isBetween(20L, 24L);
    }

    @Test
    void aPauseInABurstRecallsNothing() {
        PoolSimulation app = new PoolSimulation(world, Downstream.unlimited(world), USUAL).warmUp();
        world.pause(world.now() + SECOND, 300 * MILLI);
        app.offer(1400 * MILLI, 3);

        assertThat(app.offer(SECOND, 3).share()).isGreaterThan(0.95);
        assertThat(app.loop.news()).isEmpty();
    }

    @Test
    void anObserverSaysWhatItWouldLendAndLendsNothing() {
        Downstream downstream = Downstream.unlimited(world);
        PoolSimulation app =
                new PoolSimulation(world, downstream, USUAL, EVEN, 32, PoolSettings.DEFAULT.withMode(Mode.OBSERVE));
        app.offer(SECOND, CALM);
        app.offer(3 * SECOND, 3);

        assertThat(verdict(app)).isEqualTo(Verdict.SATURATED);
        assertThat(app.loop.threads()).isEqualTo(32);
        assertThat(app.pool.mostBorrowed()).isZero();
    }

    private static Verdict verdict(PoolSimulation app) {
        return app.loop.assessment().verdict();
    }
}
