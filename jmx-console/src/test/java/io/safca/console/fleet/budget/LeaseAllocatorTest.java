package io.safca.console.fleet.budget;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeaseAllocatorTest {
    private static final int FLOOD = 1000;

    @Test
    void overloadedNodesShareEvenlyWhatACalmOneLeaves() {
        SimulatedFleet fleet = new SimulatedFleet(60, false, FLOOD, FLOOD, 2, FLOOD);
        fleet.run(30);

        assertThat(fleet.leased()).containsExactly(19, 19, 4, 18);
    }

    @Test
    void aNodeWithMorePoolsGetsNoMore() {
        SimulatedFleet fleet = new SimulatedFleet(40, false, FLOOD, FLOOD);
        fleet.nodes.get(0).demand.put("billing", FLOOD);
        fleet.run(10);

        assertThat(fleet.nodes.get(0).leases).isEqualTo(Map.of("orders", 10, "billing", 10));
        assertThat(fleet.leased()).containsExactly(20, 20);
    }

    @Test
    void everyPoolKeepsOneThreadWhateverTheBudget() {
        SimulatedFleet fleet = new SimulatedFleet(2, false, FLOOD, FLOOD, FLOOD);
        fleet.run(10);

        assertThat(fleet.leased()).containsExactly(1, 1, 1);
    }

    @Test
    void aMissingNodesShareGoesToTheOthersOnlyWhenItsLeaseHasExpired() {
        SimulatedFleet fleet = new SimulatedFleet(30, false, FLOOD, FLOOD, FLOOD);
        fleet.run(10);
        fleet.nodes.get(2).answers = false;

        fleet.run(SimulatedFleet.LEASE_SECONDS - 2);
        assertThat(fleet.leased()).containsExactly(10, 10, 10);
        fleet.run(4);
        assertThat(fleet.leased()).containsExactly(15, 15, 0);
    }

    /** The one exception is the thread that a returning pool keeps. */
    @Test
    void theLeasesNeverExceedTheBudgetAsLoadsShiftAndNodesComeAndGo() {
        Random random = new Random(7);
        SimulatedFleet fleet = new SimulatedFleet(50, false, 0, 0, 0, 0, 0);
        for (int second = 0; second < 3000; second++) {
            SimulatedFleet.Node node = fleet.nodes.get(random.nextInt(5));
            node.demand.put("orders", random.nextBoolean() ? FLOOD : random.nextInt(8));
            node.answers = random.nextInt(4) > 0;
            fleet.run(1);

            assertThat(fleet.leased().stream().mapToInt(threads -> threads).sum())
                    .isLessThanOrEqualTo(50 + Collections.frequency(fleet.leased(), 1));
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 24", "4, 36", "4, 300", "12, 50", "40, 200"})
    void exploringFindsTheKneeOfAThrashingDatabaseAndFollowsIt(int nodes, int knee) {
        SimulatedFleet fleet = new SimulatedFleet(
                Integer.MAX_VALUE,
                true,
                IntStream.range(0, nodes).map(i -> FLOOD).toArray());
        for (int present : List.of(knee, 2 * knee, knee)) {
            fleet.speed = running -> 20 / Math.pow(Math.max(1, (double) running / present), 2);
            fleet.run(400);

            assertThat(fleet.run(300) / (300 * 20.0 * present)).isGreaterThan(0.93);
            assertThat(Collections.max(fleet.leased()) - Collections.min(fleet.leased()))
                    .isLessThanOrEqualTo(1);
        }
    }

    @Test
    void withNoBottleneckExploringLeavesNoLimit() {
        SimulatedFleet fleet = new SimulatedFleet(Integer.MAX_VALUE, true, 100, 100);
        fleet.nodes.forEach(node -> node.demand.put("orders", 300));
        fleet.run(200);
        fleet.nodes.forEach(node -> node.demand.put("orders", 5));
        fleet.run(20);

        assertThat(fleet.leased()).containsExactly(256, 256);
    }

    @Test
    void turnsGoRoundOneAtATimeAndPassOverANodeThatHasGone() {
        SimulatedFleet fleet = new SimulatedFleet(30, false, FLOOD, FLOOD, FLOOD);
        fleet.nodes.forEach(node -> node.wantsTurn = true);
        ExplorationTurns turns = fleet.allocator.turns();
        List<String> order = new ArrayList<>();
        for (int second = 0; second < 100 && order.size() < 6; second++) {
            fleet.run(1);
            LeasedPool holder = turns.holder();
            if (holder != null && order.size() < turns.number()) {
                order.add(holder.node.name());
                SimulatedFleet.Node node = fleet.nodes.stream()
                        .filter(each -> each.member.equals(holder.node))
                        .findAny()
                        .orElseThrow();
                node.answers = order.size() != 2;
                node.turnUsed = turns.number();
            }
        }

        assertThat(order).containsExactly("node0", "node1", "node2", "node0", "node2", "node0");
    }
}
