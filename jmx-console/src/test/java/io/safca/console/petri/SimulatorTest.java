package io.safca.console.petri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.safca.console.petri.Timing.Servers;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatorTest {
    private final Net net = new Net();

    @Test
    void priorityDecidesFirstAndWeightAmongEquals() {
        Place place = net.place("p", 1);
        net.transition("outranked", new Timing.Immediate(0, 1000)).from(place).to(place);
        net.transition("light", new Timing.Immediate(1, 1)).from(place).to(place);
        Transition heavy =
                net.transition("heavy", new Timing.Immediate(1, 3)).from(place).to(place);
        Simulator simulator = simulator();

        assertThat(Stream.generate(simulator::step)
                        .limit(40_000)
                        .filter(heavy::equals)
                        .count())
                .isCloseTo(30_000, withinPercentage(2));
        assertThat(simulator.now()).isZero();
    }

    @Test
    void anInhibitorStopsOneTransitionWhereAGuardStartsAnother() {
        Place from = net.place("from", 5);
        Place kept = net.place("kept");
        Transition keep =
                net.immediate("keep", 0).from(from).inhibitedBy(kept, 3).to(kept);
        Transition drop = net.immediate("drop", 1).from(from).when(Guard.atLeast(kept, 3));
        Simulator simulator = simulator();

        assertThat(Stream.generate(simulator::step).limit(5)).containsExactly(keep, keep, keep, drop, drop);
        assertThatIllegalStateException().isThrownBy(simulator::step).withMessageContaining("dead");
    }

    @ParameterizedTest
    @CsvSource({"SINGLE, 1", "INFINITE, 4"})
    void anInfiniteServerFiresOncePerToken(Servers servers, int clocks) {
        Place random = net.place("random", 4);
        Place fixed = net.place("fixed", 4);
        Transition exponential = net.transition("e", new Timing.Exponential(0.5, servers))
                .from(random)
                .to(random);
        net.transition("d", new Timing.Deterministic(4, servers)).from(fixed).to(fixed);
        Simulator simulator = simulator();

        long fired = Stream.generate(simulator::step)
                .limit(60_000)
                .filter(exponential::equals)
                .count();

        assertThat(fired / simulator.now()).isCloseTo(0.5 * clocks, withinPercentage(2));
        assertThat((60_000 - fired) / simulator.now()).isCloseTo(0.25 * clocks, withinPercentage(0.1));
    }

    /** Tokens come at 0 and 3, and one is taken at 5. */
    @ParameterizedTest
    @CsvSource({"QUEUE, 13", "STACK, 10"})
    void aTokenThatIsTakenAwayTakesItsDeadlineWithIt(Place.Kind kind, double expiry) {
        Place waiting = net.place("waiting", 1, kind);
        Place taker = net.place("taker");
        net.deterministic("come", 3).from(net.place("later", 1)).to(waiting);
        net.deterministic("wake", 5).from(net.place("asleep", 1)).to(taker);
        net.immediate("take", 0).from(waiting, taker);
        Transition timeout = net.deterministic("timeout", 10).from(waiting);
        Simulator simulator = simulator();

        assertThat(Stream.generate(simulator::step).limit(4).toList()).endsWith(timeout);
        assertThat(simulator.now()).isEqualTo(expiry);
    }

    @Test
    void theDrawingHasEveryKindOfPart() {
        Place a = net.place("a \"b\"", 2);
        Place c = net.place("c");
        net.immediate("move", 3)
                .from(a)
                .inhibitedBy(c, 7)
                .when(Guard.atLeast(c, 1))
                .to(c);
        net.exponential("serve", 0.25).from(c);
        net.deterministic("expire", 5).from(c);

        assertThat(String.join("\n", Dot.lines(net, "ms")))
                .contains("label=\"a \\\"b\\\"\\n2\"", "p0 -> t0;", "t0 -> p1;", "p1 -> t0 [arrowhead=odot, label=7]")
                .contains("move\\n[#c >= 1]\\npriority 3", "serve\\nrate 0.25/ms", "expire\\n5 ms");
    }

    private Simulator simulator() {
        return new Simulator(net, new SplittableRandom(1)::nextLong);
    }
}
