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

class AllocatorTest {
    private static final int FLOOD = 1000;

    @Test
    void overloadedNodesShareEvenlyWhatACalmOneLeaves() {
        Plant plant = new Plant(60, false, FLOOD, FLOOD, 2, FLOOD);
        plant.run(30);

        assertThat(plant.leased()).containsExactly(19, 19, 4, 18);
    }

    @Test
    void aNodeWithMorePoolsGetsNoMore() {
        Plant plant = new Plant(40, false, FLOOD, FLOOD);
        plant.nodes.get(0).demand.put("billing", FLOOD);
        plant.run(10);

        assertThat(plant.nodes.get(0).leases).isEqualTo(Map.of("orders", 10, "billing", 10));
        assertThat(plant.leased()).containsExactly(20, 20);
    }

    @Test
    void everyPoolKeepsOneThreadWhateverTheBudget() {
        Plant plant = new Plant(2, false, FLOOD, FLOOD, FLOOD);
        plant.run(10);

        assertThat(plant.leased()).containsExactly(1, 1, 1);
    }

    @Test
    void aMissingNodesShareGoesToTheOthersOnlyWhenItsLeaseHasExpired() {
        Plant plant = new Plant(30, false, FLOOD, FLOOD, FLOOD);
        plant.run(10);
        plant.nodes.get(2).answers = false;

        plant.run(Plant.LEASE_SECONDS - 2);
        assertThat(plant.leased()).containsExactly(10, 10, 10);
        plant.run(4);
        assertThat(plant.leased()).containsExactly(15, 15, 0);
    }

    /** The one exception is the thread that a returning pool keeps. */
    @Test
    void theLeasesNeverExceedTheBudgetAsLoadsShiftAndNodesComeAndGo() {
        Random random = new Random(7);
        Plant plant = new Plant(50, false, 0, 0, 0, 0, 0);
        for (int second = 0; second < 3000; second++) {
            Plant.Node node = plant.nodes.get(random.nextInt(5));
            node.demand.put("orders", random.nextBoolean() ? FLOOD : random.nextInt(8));
            node.answers = random.nextInt(4) > 0;
            plant.run(1);

            assertThat(plant.leased().stream().mapToInt(threads -> threads).sum())
                    .isLessThanOrEqualTo(50 + Collections.frequency(plant.leased(), 1));
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 24", "4, 36", "4, 300", "12, 50", "40, 200"})
    void exploringFindsTheKneeOfAThrashingDatabaseAndFollowsIt(int nodes, int knee) {
        Plant plant = new Plant(
                Integer.MAX_VALUE,
                true,
                IntStream.range(0, nodes).map(i -> FLOOD).toArray());
        for (int present : List.of(knee, 2 * knee, knee)) {
            plant.speed = running -> 20 / Math.pow(Math.max(1, (double) running / present), 2);
            plant.run(400);

            assertThat(plant.run(300) / (300 * 20.0 * present)).isGreaterThan(0.93);
            assertThat(Collections.max(plant.leased()) - Collections.min(plant.leased()))
                    .isLessThanOrEqualTo(1);
        }
    }

    @Test
    void withNoBottleneckExploringLeavesNoLimit() {
        Plant plant = new Plant(Integer.MAX_VALUE, true, 100, 100);
        plant.nodes.forEach(node -> node.demand.put("orders", 300));
        plant.run(200);
        plant.nodes.forEach(node -> node.demand.put("orders", 5));
        plant.run(20);

        assertThat(plant.leased()).containsExactly(256, 256);
    }

    @Test
    void turnsGoRoundOneAtATimeAndPassOverANodeThatHasGone() {
        Plant plant = new Plant(30, false, FLOOD, FLOOD, FLOOD);
        plant.nodes.forEach(node -> node.wantsTurn = true);
        Turns turns = plant.allocator.turns();
        List<String> order = new ArrayList<>();
        for (int second = 0; second < 100 && order.size() < 6; second++) {
            plant.run(1);
            LeasedPool holder = turns.holder();
            if (holder != null && order.size() < turns.number()) {
                order.add(holder.node.name());
                Plant.Node node = plant.nodes.stream()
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
