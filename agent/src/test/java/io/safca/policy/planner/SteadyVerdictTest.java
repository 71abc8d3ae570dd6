package io.safca.policy.planner;

import static io.safca.protocol.Nanos.NEVER;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample;
import io.safca.policy.simulation.Downstream;
import io.safca.policy.simulation.PoolSimulation;
import io.safca.policy.simulation.Scale;
import io.safca.policy.simulation.SimulatedClock;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In an incident that does not change, the verdict is right within 5 s, and the first one changes at most three times. */
class SteadyVerdictTest {
    private static final Scale SCALE = new Scale(8, 100);
    private static final long CALM_UNTIL = 10 * SECOND;

    @ParameterizedTest
    @CsvSource({
        "burst,       MANAGE,  3,   SATURATED",
        "burst,       OBSERVE, 3,   SATURATED",
        "connections, MANAGE,  2,   DOWNSTREAM",
        "thrashing,   MANAGE,  2,   DOWNSTREAM",
        "wider,       MANAGE,  5,   DOWNSTREAM",
        "computation, MANAGE,  2,   CPU_BOUND",
        "slower,      OBSERVE, 0.7, SATURATED",
        "far slower,  OBSERVE, 0.7, FAULTY",
        "some stuck,  OBSERVE, 0.7, FAULTY",
        "some stuck,  MANAGE,  0.7, FAULTY"
    })
    void theVerdictSettles(String incident, Mode mode, double demand, Verdict right) {
        for (int seed = 1; seed <= 6; seed++) {
            SimulatedClock world = new SimulatedClock(seed);
            PoolSimulation app = new PoolSimulation(
                    world,
                    downstream(incident, world),
                    incident.equals("computation") ? new Scale(2, 100) : SCALE,
                    seed % 2 == 0 ? PoolSimulation.EVEN : 0.5,
                    Sample.Queue.UNBOUNDED,
                    PoolSettings.DEFAULT.withMode(mode));
            app.offer(CALM_UNTIL, 0.4);
            int before = app.loop.verdicts().size();

            app.offer(5 * SECOND, demand);
            Verdict early = app.loop.assessment().verdict();
            app.offer(25 * SECOND, demand);

            assertThat(early).as("seed %d", seed).isEqualTo(right);
            assertThat(app.loop.verdicts().stream().skip(before + 1L)).hasSizeLessThanOrEqualTo(3);
        }
    }

    private static Downstream downstream(String incident, SimulatedClock world) {
        return switch (incident) {
            case "burst" -> Downstream.unlimited(world);
            case "connections" -> Downstream.connections(world, SCALE.size());
            case "thrashing" -> Downstream.thrashing(world, SCALE.size(), 0, NEVER);
            case "wider" -> Downstream.connections(world, 2 * SCALE.size());
            case "computation" -> Downstream.computation(world);
            case "slower" -> Downstream.slowed(world, CALM_UNTIL, 5);
            case "far slower" -> Downstream.slowed(world, CALM_UNTIL, 100);
            case "some stuck" -> Downstream.partlyStuck(world, CALM_UNTIL);
            default -> throw new IllegalArgumentException(incident);
        };
    }
}
