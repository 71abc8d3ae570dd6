package io.safca.policy.tcc;

import static io.safca.policy.simulation.PoolSimulation.EVEN;
import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.NEVER;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample;
import io.safca.policy.simulation.Downstream;
import io.safca.policy.simulation.PoolSimulation;
import io.safca.policy.simulation.Scale;
import io.safca.policy.simulation.SimulatedClock;
import io.safca.policy.simulation.SimulatedLoop.News;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Threshold;
import io.safca.protocol.settings.Thresholds;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks on its parameters are in {@code ThresholdsTest}. */
class TccTest {
    private static final PoolSettings TCC = PoolSettings.DEFAULT.withPolicy(PolicyName.TCC);

    private final SimulatedClock world = new SimulatedClock(1);

    @Test
    void aCycleCutsThenAddsThenRemoves() {
        PoolSimulation app = saturated(Downstream.connections(world, 24), 20, EVEN, TCC);

        assertThat(firstCycle(app)).containsExactly(12, 15, 19, 24, 30, 27, 22);
        assertThat(app.loop.threads()).isEqualTo(24);
    }

    @Test
    void theStepsFollowTheThresholds() {
        Thresholds bold = Thresholds.DEFAULT
                .with(Threshold.TCC_ADD, 50)
                .with(Threshold.TCC_GAIN, 31)
                .with(Threshold.TCC_CUT, 75)
                .with(Threshold.TCC_REMOVE, 25);
        PoolSimulation app = saturated(Downstream.connections(world, 18), 32, EVEN, TCC.withThresholds(bold));

        assertThat(firstCycle(app)).containsExactly(8, 12, 18, 27, 20, 15);
        assertThat(app.loop.threads()).isEqualTo(20);
    }

    @Test
    void aSettledCycleIsFollowedByALongerRest() {
        PoolSimulation app = saturated(Downstream.connections(world, 16), 16, EVEN, TCC);
        List<News> news = app.loop.news();
        world.await(() -> news.size() == 3, 60 * SECOND);

        assertThat(news.get(2).reason()).startsWith("a cycle begins");
        assertThat((double) (news.get(2).at() - news.get(1).at())
                        / (news.get(1).at() - news.get(0).at()))
                .isBetween(2.9, 3.1);
    }

    @Test
    void itGoesBelowTheSizeWhenThatCompletesMore() {
        PoolSimulation app = saturated(Downstream.thrashing(world, 8, 0, NEVER), 32, EVEN, TCC);
        world.runUntil(20 * SECOND);
        long before = app.pool.counts().completed();
        world.runUntil(40 * SECOND);

        double best = 8 * 20.0 * SECOND / (20 * MILLI);
        assertThat((app.pool.counts().completed() - before) / best).isGreaterThan(0.75);
        assertThat(app.loop.threads()).isLessThan(12);
    }

    @Test
    void withNoBottleneckItStopsAtTheCeiling() {
        PoolSimulation app = saturated(Downstream.unlimited(world), 4, EVEN, TCC);

        assertThat(firstCycle(app)).startsWith(2).contains(32);
        assertThat(app.loop.threads()).isEqualTo(32);
    }

    @Test
    void aPoolThatKeepsUpIsLeftAlone() {
        PoolSimulation app = new PoolSimulation(world, Downstream.unlimited(world), Scale.USUAL, EVEN, 32, TCC);
        app.offer(5 * SECOND, 0.3);

        assertThat(app.loop.news()).isEmpty();
        assertThat(app.loop.threads()).isEqualTo(16);
    }

    @Test
    void aCalmLoadReturnsTheLoan() {
        PoolSimulation app =
                new PoolSimulation(world, Downstream.unlimited(world), new Scale(4, 2), EVEN, 8, TCC).warmUp();
        app.offer(3 * SECOND, 4);
        assertThat(app.pool.borrowed()).isGreaterThan(8);

        assertThat(app.calmDown(0)).isLessThan(3 * SECOND);
    }

    /** The bursts are so short that the gaps between them are more than the 1% that is dropped anyway. */
    @Test
    void idleTimeIsLeftOutOfAMeasurement() {
        PoolSimulation app =
                new PoolSimulation(world, Downstream.connections(world, 4), new Scale(4, 200), EVEN, 16, TCC);
        while (app.loop.news().size() < 2 && world.now() < 600 * SECOND) {
            app.offer(SECOND, 3);
            app.offer(3 * SECOND, 0);
        }

        assertThat(app.loop.news().get(1).reason()).matches("the cycle ends with (19|2[01])(\\.\\d)?/s on 4 threads.*");
    }

    @Test
    void aHangCallsEveryResidentBack() {
        boolean[] hung = {false};
        Downstream thrashing = Downstream.thrashing(world, 4, 0, NEVER);
        Downstream hanging = Downstream.hanging(world, () -> true);
        PoolSimulation app = saturated((run, reply) -> (hung[0] ? hanging : thrashing).call(run, reply), 16, EVEN, TCC);
        world.await(() -> app.loop.threads() <= 4, 60 * SECOND);
        hung[0] = true;
        world.await(() -> app.loop.threads() >= 16, SECOND);

        assertThat(app.loop.news()).extracting(News::reason).anyMatch(it -> it.endsWith("resident is called back"));
    }

    @ParameterizedTest
    @CsvSource({"16, 16, 0", "4, 32, 0", "32, 4, 10", "8, 8, 10"})
    void twoPoolsShareABottleneck(int firstSize, int secondSize, long headStartSeconds) {
        Downstream bottleneck = Downstream.connections(world, 16);
        PoolSimulation first = saturated(bottleneck, firstSize, EVEN, TCC);
        world.runUntil(headStartSeconds * SECOND);
        PoolSimulation second = saturated(bottleneck, secondSize, EVEN, TCC);
        world.runUntil(60 * SECOND);
        long firstBefore = first.pool.counts().completed();
        long secondBefore = second.pool.counts().completed();
        world.runUntil(120 * SECOND);

        double capacity = 16 * 60.0 * SECOND / (20 * MILLI);
        assertThat((first.pool.counts().completed() - firstBefore) / capacity).isBetween(0.4, 0.6);
        assertThat((second.pool.counts().completed() - secondBefore) / capacity).isBetween(0.4, 0.6);
    }

    private PoolSimulation saturated(Downstream downstream, int size, double sigma, PoolSettings settings) {
        PoolSimulation app =
                new PoolSimulation(world, downstream, new Scale(size, 20), sigma, Sample.Queue.UNBOUNDED, settings);
        app.load.saturate();
        return app;
    }

    /** The thread counts in the order in which each was first tried. */
    private Set<Integer> firstCycle(PoolSimulation app) {
        Set<Integer> counts = new LinkedHashSet<>();
        world.await(() -> !app.loop.news().isEmpty(), SECOND);
        while (app.loop.news().size() < 2) {
            int threads = app.loop.threads();
            counts.add(threads);
            world.await(() -> app.loop.threads() != threads || app.loop.news().size() == 2, 30 * SECOND);
        }
        return counts;
    }
}
