package io.safca.policy;

import static io.safca.protocol.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.policy.simulation.Downstream;
import io.safca.policy.simulation.PoolSimulation;
import io.safca.policy.simulation.Scale;
import io.safca.policy.simulation.SimulatedClock;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Verdict;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random pools, loads, pauses and hangs, held to the simulation's invariants. {@code -Dfuzz.seeds=300} runs more. */
class FuzzTest {
    private int poison;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("fuzz.seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whateverHappensThePoolRecovers(long seed) {
        SimulatedClock world = new SimulatedClock(seed);
        Random random = new Random(new Random(-seed).nextLong());
        long runMillis = oneOf(random, List.of(2L, 20L, 200L, 2000L));
        Scale scale = new Scale(random.nextInt(2, runMillis == 2 ? 5 : 33), runMillis);
        Downstream healthy = downstream(world, random, scale);
        Downstream hung = Downstream.hanging(world, () -> poison-- > 0);
        PoolSimulation app = new PoolSimulation(
                world,
                (run, reply) -> (poison > 0 ? hung : healthy).call(run, reply),
                scale,
                oneOf(random, List.of(0.0, PoolSimulation.EVEN, 0.3, PoolSimulation.NOISY)),
                oneOf(random, List.of(1, 2, 8)) * scale.size(),
                PoolSettings.DEFAULT.withPolicy(random.nextInt(4) == 0 ? PolicyName.TCC : PolicyName.AUTO));

        int stuck = 0;
        for (int phase = 0; phase < 6; phase++) {
            if (random.nextInt(6) == 0) {
                world.pause(world.now() + random.nextLong(scale.beat() / 4), random.nextLong(30, 300) * MILLI);
            }
            if (phase > 0 && stuck == 0 && random.nextInt(8) == 0) {
                stuck = random.nextInt(1, scale.size() + 1);
                poison = stuck;
            }
            app.offer(
                    random.nextLong(scale.beat() / 2, 2 * scale.beat()),
                    oneOf(random, List.of(0.0, 0.3, 0.7, 1.0, 2.0, 6.0)));
        }
        app.calmDown(stuck);

        app.offer(20 * scale.beat(), 0);
        assertThat(app.pool.unfinished()).isEqualTo(stuck - poison);
        assertThat(app.pool.borrowed()).isLessThanOrEqualTo(stuck);
        assertThat(app.loop.assessment().verdict())
                .isIn(stuck == poison ? List.of(Verdict.IDLE) : List.of(Verdict.HEALTHY, Verdict.FAULTY));
    }

    private static Downstream downstream(SimulatedClock world, Random random, Scale scale) {
        int width = random.nextInt(scale.size(), 4 * scale.size());
        long from = random.nextLong(4 * scale.beat());
        return oneOf(
                random,
                List.of(
                        Downstream.unlimited(world),
                        Downstream.connections(world, width),
                        Downstream.quota(world, width),
                        Downstream.thrashing(world, width, from, from + 3 * scale.beat())));
    }

    private static <T> T oneOf(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
