package io.safca.policy.planner;

import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Assessment;
import io.safca.model.Sample;
import io.safca.policy.simulation.Downstream;
import io.safca.policy.simulation.PoolSimulation;
import io.safca.policy.simulation.Scale;
import io.safca.policy.simulation.SimulatedClock;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In {@code observe} no loan tests anything, and yet the verdict and its numbers must agree with the pool. */
class TruthfulVerdictTest {
    private static final Scale SCALE = new Scale(50, 100);
    private static final long CALM_UNTIL = 10 * SECOND;
    private static final int UNBOUNDED = Sample.Queue.UNBOUNDED;

    @ParameterizedTest
    @CsvSource({"30, 0.04, 20", "30, 0.05, 1", "60, 0.025, 1", "60, 0.025, 20", "10, 0.12, 5"})
    void aPoolThatASlowPartnerOverloadsIsNeverHealthy(int slowdown, double demand, int queue) {
        for (int seed = 1; seed <= 6; seed++) {
            SimulatedClock world = new SimulatedClock(seed);
            PoolSimulation app = observed(world, Downstream.slowed(world, CALM_UNTIL, slowdown), queue);
            app.offer(CALM_UNTIL, demand);
            while (app.pool.counts().rejected() == 0) {
                app.offer(SECOND, demand);
            }
            app.offer(SECOND / 4, demand);
            int before = app.loop.verdicts().size();

            app.offer(60 * SECOND, demand);

            assertThat(app.loop.verdicts().stream().skip(before))
                    .as("seed %d", seed)
                    .doesNotContain(Verdict.HEALTHY);
        }
    }

    @ParameterizedTest
    @CsvSource({"100, 2", "1000, 4"})
    void aPoolIsHealthySoonAfterItsBurst(int runMillis, int withinSeconds) {
        SimulatedClock world = new SimulatedClock(1);
        PoolSimulation app = new PoolSimulation(
                world,
                Downstream.unlimited(world),
                new Scale(50, runMillis),
                PoolSimulation.EVEN,
                10,
                PoolSettings.DEFAULT.withMode(Mode.OBSERVE));
        app.offer(CALM_UNTIL, 0.6);
        app.offer(10 * SECOND, 3);

        app.offer(withinSeconds * SECOND, 0.6);

        assertThat(app.loop.assessment().verdict()).isEqualTo(Verdict.HEALTHY);
    }

    @Test
    void hungWorkersCountAsStuckThoughNoTrialProvesIt() {
        SimulatedClock world = new SimulatedClock(1);
        PoolSimulation app = observed(world, Downstream.hanging(world, () -> world.now() >= CALM_UNTIL), UNBOUNDED);

        app.offer(CALM_UNTIL + 17 * SECOND, 0.5);

        Assessment assessment = app.loop.assessment();
        assertThat(assessment.verdict()).isEqualTo(Verdict.FAULTY);
        assertThat(assessment.stuck()).isEqualTo(SCALE.size());
    }

    @Test
    void slowTasksAreNotBlamedOnTheLoad() {
        SimulatedClock world = new SimulatedClock(1);
        PoolSimulation app = observed(world, Downstream.slowed(world, CALM_UNTIL, 6), UNBOUNDED);

        app.offer(CALM_UNTIL + SECOND / 2, 0.5);

        assertThat(app.loop.assessment().why()).contains("its tasks have slowed");
    }

    private static PoolSimulation observed(SimulatedClock world, Downstream downstream, int queue) {
        return new PoolSimulation(
                world, downstream, SCALE, PoolSimulation.EVEN, queue, PoolSettings.DEFAULT.withMode(Mode.OBSERVE));
    }
}
