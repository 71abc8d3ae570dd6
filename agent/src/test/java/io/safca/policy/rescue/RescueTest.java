package io.safca.policy.rescue;

import static io.safca.policy.simulation.PoolSimulation.CALM;
import static io.safca.policy.simulation.PoolSimulation.EVEN;
import static io.safca.policy.simulation.Scale.USUAL;
import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample.Blocked;
import io.safca.model.Sample.Queue;
import io.safca.policy.simulation.Downstream;
import io.safca.policy.simulation.PoolSimulation;
import io.safca.policy.simulation.Scale;
import io.safca.policy.simulation.SimulatedClock;
import io.safca.policy.simulation.SimulatedLoop.News;
import io.safca.protocol.settings.Ceiling;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lending for faults, and what only looks like one. */
class RescueTest {
    private final SimulatedClock world = new SimulatedClock(1);

    /** So many of the next calls never end. */
    private int poison;

    private final Downstream downstream = Downstream.hanging(world, () -> poison > 0 && poison-- > 0);

    @ParameterizedTest
    @CsvSource({"16, 20", "4, 2", "2, 50", "64, 200", "16, 2000"})
    void aTotalHangIsServedAgainSoon(int size, long runMillis) {
        Scale scale = new Scale(size, runMillis);
        PoolSimulation app = new PoolSimulation(world, downstream, scale).warmUp();
        poison = size;
        app.load.then(2 * scale.beat(), CALM);
        world.await(() -> poison == 0, scale.beat());

        long hungAt = world.now();
        long[] servedAt = {0};
        app.pool.submit(scale.run(), response -> servedAt[0] = hungAt + response);
        world.await(() -> servedAt[0] > 0, Math.max(250 * MILLI, 3 * scale.run()));

        world.runUntil(app.load.end());
        assertThat(app.offer(scale.beat(), CALM).share()).isGreaterThan(0.9);
        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.FAULTY);
        assertThat(app.loop.assessment().stuck()).isEqualTo(size);
        app.calmDown(size);
    }

    @Test
    void stuckWorkersAreReplacedEvenWhereLoadGetsNoLoan() {
        Downstream connections = Downstream.connections(world, 16);
        Downstream both = (run, reply) -> (poison > 0 ? downstream : connections).call(run, reply);
        PoolSimulation app = new PoolSimulation(world, both, USUAL).warmUp();
        double before = app.offer(2 * SECOND, 2).share();
        poison = 8;
        app.offer(SECOND, 2);

        assertThat(app.offer(2 * SECOND, 2).share()).isGreaterThan(0.9 * before);
        assertThat(app.loop.threads()).isBetween(24, 28);
    }

    @Test
    void poisonThatKeepsArrivingStopsAtAReserve() {
        PoolSimulation app =
                new PoolSimulation(world, Downstream.hanging(world, () -> poison > 0 && ++poison % 4 == 0), USUAL);
        app.warmUp();
        poison = 1;
        app.offer(10 * SECOND, CALM);

        assertThat(app.pool.busy()).isEqualTo(2 * app.pool.ceiling() - 16);
        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.FAULTY);
        assertThat(app.loop.assessment().why()).endsWith("only the reserve is left");
        assertThat(app.loop.news())
                .extracting(News::reason)
                .filteredOn(reason -> reason.contains("16 threads in reserve"))
                .hasSize(1);
    }

    @Test
    void stuckWorkersCountAgainstACeilingThatAnOperatorGave() {
        PoolSettings given = PoolSettings.DEFAULT.withCeiling(Ceiling.parse("8x"));
        Downstream poisoned = Downstream.hanging(world, () -> poison > 0 && ++poison % 4 == 0);
        PoolSimulation app = new PoolSimulation(world, poisoned, USUAL, PoolSimulation.EVEN, 32, given).warmUp();
        poison = 1;
        app.offer(4 * SECOND, CALM);

        assertThat(app.pool.busy()).isEqualTo(app.pool.ceiling() - 16);
    }

    @Test
    void aLoadOfNothingButPoisonStopsAtAReserve() {
        PoolSimulation app = new PoolSimulation(world, downstream, USUAL).warmUp();
        poison = Integer.MAX_VALUE;
        app.offer(40 * SECOND, CALM);

        assertThat(app.pool.busy()).isEqualTo(app.pool.ceiling() - 16);
        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.FAULTY);
        assertThat(app.loop.news()).extracting(News::reason).anyMatch(reason -> reason.contains("in reserve"));
    }

    @Test
    void aStandstillAtTheCeilingGetsNoTrialAndClaimsNoReserve() {
        PoolSimulation app = new PoolSimulation(world, downstream, USUAL).warmUp();
        app.offer(SECOND, 10);
        poison = Integer.MAX_VALUE;
        app.offer(2 * SECOND, 10);

        assertThat(app.pool.busy()).isEqualTo(app.pool.ceiling());
        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.FAULTY);
        assertThat(app.loop.news()).extracting(News::reason).noneMatch(it -> it.matches(".*(trial|reserve).*"));
    }

    @ParameterizedTest
    @ValueSource(longs = {200, 3000})
    void aPauseIsNoHang(long millis) {
        PoolSimulation app = new PoolSimulation(world, downstream, USUAL).warmUp();
        world.pause(world.now() + 50 * MILLI, millis * MILLI);
        app.load.then(millis * MILLI + 2 * SECOND, CALM);
        while (world.now() < app.load.end()) {
            world.runUntil(world.now() + 10 * MILLI);
            assertThat(app.loop.assessment().stuck()).isZero();
            assertThat(app.loop.assessment().verdict()).isNotEqualTo(Verdict.FAULTY);
        }
        assertThat(app.loop.news()).isEmpty();
    }

    @Test
    void norIsAPauseThatTheLoopWakesFromFirst() {
        PoolSimulation app = unbounded(PoolSettings.DEFAULT);
        submit(app, 8, SECOND);
        world.pause(100 * MILLI, 5 * SECOND);
        world.await(() -> app.pool.counts().completed() == 8, 7 * SECOND);

        assertThat(app.loop.news()).isEmpty();
        assertThat(app.pool.mostBorrowed()).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {5, 60, 600})
    void aBatchOfLongTasksGetsOneTrialThreadUntilOneFinishes(long seconds) {
        PoolSimulation app = unbounded(PoolSettings.DEFAULT);
        submit(app, 40, seconds * SECOND);
        world.await(() -> app.pool.counts().completed() > 0, (seconds + 1) * SECOND);

        assertThat(app.pool.mostBorrowed()).isEqualTo(1);
    }

    @Test
    void withNoHistoryATrialThreadFindsTheHang() {
        PoolSimulation app = unbounded(PoolSettings.DEFAULT);
        poison = 4;
        submit(app, 14, 20 * MILLI);

        assertThat(world.await(() -> app.pool.borrowed() > 0, 2200 * MILLI)).isGreaterThan(1900 * MILLI);
        assertThat(app.pool.borrowed()).isEqualTo(1);
        world.await(() -> app.pool.counts().completed() == 10, 300 * MILLI);
        assertThat(app.loop.threads()).isEqualTo(8);
    }

    @Test
    void withNoHistoryTrialsGoOnWhileEveryWorkerWaitsForAnotherThreadsLock() {
        PoolSimulation app = unbounded(PoolSettings.DEFAULT);
        app.pool.oldTasksAre(Blocked.ON_LOCK);
        poison = 4 + 3;
        submit(app, poison + 1, 20 * MILLI);

        world.await(() -> app.pool.counts().completed() == 1, 5 * SECOND);

        assertThat(app.pool.borrowed()).isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource(names = {"DEADLOCKED", "ON_OWN_TASK"})
    void aProvenHangNeedsNoTrial(Blocked how) {
        PoolSimulation app = unbounded(PoolSettings.DEFAULT);
        app.pool.oldTasksAre(how);
        poison = 4;
        submit(app, 14, 20 * MILLI);
        world.await(() -> app.pool.borrowed() > 0, 1100 * MILLI);

        assertThat(app.pool.borrowed()).isEqualTo(4);
        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.FAULTY);
        assertThat(app.loop.assessment().deadlocked()).isEqualTo(how == Blocked.DEADLOCKED);
    }

    @Test
    void busyWorkersWithNothingQueuedAreNoHang() {
        PoolSimulation app = unbounded(PoolSettings.DEFAULT);
        poison = 4;
        submit(app, 4, SECOND);
        world.runUntil(60 * SECOND);

        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(app.loop.threads()).isEqualTo(4);
    }

    @Test
    void anObserverReportsAHangOnceAndLendsNothing() {
        PoolSimulation app =
                unbounded(PoolSettings.DEFAULT.withMode(Mode.OBSERVE)).warmUp();
        poison = 4;
        app.offer(10 * SECOND, CALM);

        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.FAULTY);
        assertThat(app.loop.news()).isNotEmpty().hasSizeLessThanOrEqualTo(2);
        assertThat(app.loop.threads()).isGreaterThan(4);
        assertThat(app.pool.mostBorrowed()).isZero();
    }

    private PoolSimulation unbounded(PoolSettings settings) {
        return new PoolSimulation(world, downstream, new Scale(4, 20), EVEN, Queue.UNBOUNDED, settings);
    }

    private static void submit(PoolSimulation app, int tasks, long run) {
        for (int i = 0; i < tasks; i++) {
            app.pool.submit(run, response -> {});
        }
    }
}
