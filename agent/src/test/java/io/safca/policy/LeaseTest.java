package io.safca.policy;

import static io.safca.policy.simulation.PoolSimulation.EVEN;
import static io.safca.protocol.Nanos.NEVER;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.planner.Planner;
import io.safca.policy.simulation.Downstream;
import io.safca.policy.simulation.PoolSimulation;
import io.safca.policy.simulation.Scale;
import io.safca.policy.simulation.SimulatedClock;
import io.safca.policy.simulation.SimulatedLoop.News;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Counts;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Policies under a fleet's lease, in a pool of 16 threads. */
class LeaseTest {
    private final SimulatedClock world = new SimulatedClock(1);

    private PoolSimulation saturated(Downstream downstream, String policy, Lease lease) {
        PoolSimulation app = new PoolSimulation(
                world,
                downstream,
                Scale.USUAL,
                EVEN,
                Sample.Queue.UNBOUNDED,
                PoolSettings.DEFAULT.withPolicy(PolicyName.parse(policy)));
        app.loop.hold(lease);
        app.load.saturate();
        return app;
    }

    private void run(int seconds) {
        world.runUntil(world.now() + seconds * SECOND);
    }

    @ParameterizedTest
    @CsvSource({"auto, 5", "auto, 24", "manual, 5", "tcc, 5"})
    void aLeaseLimitsThePoolAboveAndBelowItsSizeUntilItEnds(String policy, int threads) {
        PoolSimulation app = saturated(Downstream.unlimited(world), policy, new Lease(threads, 0, NEVER));
        run(5);
        assertThat(app.pool.busy()).isEqualTo(threads);

        app.loop.hold(null);
        run(5);
        assertThat(app.pool.busy()).isGreaterThan(threads);
        assertThat(app.loop.news()).extracting(News::reason).anyMatch(it -> it.contains("lease has ended"));
    }

    @ParameterizedTest
    @CsvSource({"DTC, 24, 8", "DTC, 5, 0", "LF, 5, 0", "ELASTIC, 20, 4"})
    void aPinKeepsItsArchitectureAndItsResidents(Architecture architecture, int threads, int extra) {
        Sample sample = new Sample(
                SECOND,
                SECOND,
                false,
                Counts.NONE,
                new Sample.Workers(16, 128, 16, 0),
                new Sample.Queue(0, 10, 0),
                List.of(),
                List.of(),
                Sample.Cpu.UNKNOWN);
        PoolSettings pinned = PoolSettings.DEFAULT.withPin(Pin.lasting(architecture, 0));

        assertThat(new Planner(SECOND, name -> null)
                        .advise(sample, pinned, new Lease(threads, 0, NEVER))
                        .decision()
                        .plan())
                .isEqualTo(new Plan(architecture, extra, new Plan.Trigger.Always()));
    }

    @Test
    void stuckWorkersAreReplacedOnTopOfTheLease() {
        int[] poison = {0};
        PoolSimulation app =
                saturated(Downstream.hanging(world, () -> poison[0]-- > 0), "auto", new Lease(6, 0, NEVER));
        run(3);
        poison[0] = 3;
        run(5);

        assertThat(app.pool.busy()).isEqualTo(9);
    }

    @Test
    void aHangOfEveryLeasedWorkerIsRescued() {
        int[] poison = {0};
        PoolSimulation app =
                saturated(Downstream.hanging(world, () -> poison[0]-- > 0), "auto", new Lease(4, 0, NEVER));
        run(3);
        poison[0] = 4;
        run(20);

        assertThat(app.loop.news()).extracting(News::reason).anyMatch(it -> it.endsWith("resident is called back"));
        assertThat(app.pool.busy()).isEqualTo(8);
    }

    @Test
    void aTaskThatSpinsForAQueuedOneGetsTheResidentsBack() {
        Planner planner = new Planner(SECOND, name -> null);
        Lease lease = new Lease(1, 0, NEVER);

        List<Integer> extras = LongStream.rangeClosed(1, 4)
                .mapToObj(second -> new Sample(
                        second * SECOND,
                        SECOND,
                        false,
                        Counts.NONE,
                        new Sample.Workers(16, 128, 16, 0),
                        new Sample.Queue(5, 10, 0),
                        List.of(new Sample.Running(1, Sample.Blocked.UNKNOWN)),
                        List.of(),
                        new Sample.Cpu(2, SECOND, 1)))
                .map(sample -> planner.advise(sample, PoolSettings.DEFAULT, lease)
                        .decision()
                        .plan()
                        .extra())
                .toList();

        assertThat(extras).startsWith(-15).endsWith(0);
    }

    @Test
    void tccExploresOncePerTurnAndWithinItsLease() {
        PoolSimulation app = saturated(Downstream.unlimited(world), "tcc", new Lease(20, 0, NEVER));
        run(10);
        assertThat(cycles(app)).isZero();
        assertThat(app.loop.exploring()).isEqualTo(new Lease.Exploring(true, 0));

        app.loop.hold(new Lease(20, 7, NEVER));
        run(60);
        assertThat(cycles(app)).isEqualTo(1);
        assertThat(app.loop.exploring().used()).isEqualTo(7);
        assertThat(app.pool.mostBorrowed()).isEqualTo(4);
    }

    @Test
    void aCycleWhoseTurnIsTakenAwayIsDropped() {
        PoolSimulation app = saturated(Downstream.unlimited(world), "tcc", new Lease(20, 7, NEVER));
        world.await(() -> app.loop.threads() < 16, 5 * SECOND);
        app.loop.hold(new Lease(20, 0, NEVER));
        run(5);

        assertThat(app.loop.threads()).isEqualTo(16);
    }

    @Test
    void tccGoesSomeWayWithALargerLeaseButDoesNotLeap() {
        PoolSimulation app = saturated(Downstream.unlimited(world), "tcc", new Lease(16, 0, NEVER));
        run(2);
        app.loop.hold(new Lease(128, 0, NEVER));
        run(2);

        assertThat(app.pool.busy()).isEqualTo(24);
    }

    private static long cycles(PoolSimulation app) {
        return app.loop.news().stream()
                .filter(it -> it.reason().startsWith("a cycle begins"))
                .count();
    }
}
