package io.safca.console.fleet.supervise.plan;

import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.FAILING;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.OVERLOADED;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.WELL;
import static io.safca.console.fleet.supervise.plan.PlannerDriver.GRACE;
import static io.safca.console.fleet.supervise.plan.PlannerDriver.PERSIST;
import static io.safca.console.fleet.supervise.plan.PlannerDriver.QUIET;
import static io.safca.console.fleet.supervise.plan.PlannerDriver.SETTLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.supervise.diagnose.NodeEvidence;
import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.observe.Traffic;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SizingRulesTest {
    @ParameterizedTest
    @EnumSource(names = {"OVERLOADED", "REJECTING", "COMPUTING", "AGED"})
    void aMajorityGetsANodeAndThenWaits(NodeEvidence seen) {
        PlannerDriver rounds = PlannerDriver.of(3, 5);

        assertThat(rounds.see(PERSIST - 1, seen, seen, WELL)).isEmpty();
        assertThat(rounds.see(1, seen, seen, WELL)).containsExactly("add");
        assertThat(rounds.see(SETTLE - 1, seen, seen, seen, WELL)).isEmpty();
        assertThat(rounds.see(1, seen, seen, seen, WELL)).containsExactly("add");
    }

    @Test
    void theProbesOwnRunTimeIsNotTakenForTheUsual() {
        var rounds = new PlannerDriver(2, 5, 1);
        rounds.see(100, NodeEvidence.ONLY_PROBED, NodeEvidence.ONLY_PROBED);

        assertThat(rounds.see(PERSIST, OVERLOADED, OVERLOADED)).containsExactly("add");
    }

    @Test
    void theApplicationProbeBreaksATie() {
        PlannerDriver rounds = PlannerDriver.of(2, 5);
        assertThat(rounds.see(50, OVERLOADED, WELL)).isEmpty();

        rounds.application = NodeEvidence.failed();
        assertThat(rounds.see(PERSIST, OVERLOADED, WELL)).containsExactly("add");
    }

    @Test
    void theMaxHolds() {
        PlannerDriver rounds = PlannerDriver.of(2, 2);

        assertThat(rounds.see(100, OVERLOADED, OVERLOADED)).isEmpty();
        assertThat(rounds.held()).contains("the max is 2");
    }

    @Test
    void aNodeThatIsAddedButNotYetListedTakesItsMachine() {
        PlannerDriver rounds = PlannerDriver.of(2, 3);
        assertThat(rounds.see(PERSIST, OVERLOADED, OVERLOADED)).containsExactly("add");

        assertThat(rounds.see(1, FAILING, WELL)).containsExactly("restart a");
    }

    @Test
    void aNodeThatKeepsFailingDoesNotKeepTheFleetFromGrowing() {
        PlannerDriver rounds = PlannerDriver.of(3, 5);
        rounds.succeeds = false;

        assertThat(rounds.see(PERSIST, FAILING, OVERLOADED, OVERLOADED)).containsExactly("replace a", "add");
    }

    @Test
    void theMinIsMadeUpOneNodeAtATime() {
        var rounds = new PlannerDriver(2, 5, 1);

        assertThat(rounds.see(SETTLE)).containsExactly("add");
        assertThat(rounds.see(SETTLE, WELL)).containsExactly("add");
        assertThat(rounds.see(100, WELL, WELL)).isEmpty();
    }

    @Test
    void oneShortReadingOfTheMembershipAddsNothing() {
        PlannerDriver rounds = PlannerDriver.of(3, 5);

        assertThat(rounds.see(PERSIST - 1, WELL)).isEmpty();
        assertThat(rounds.see(PERSIST, WELL, WELL, WELL)).isEmpty();
    }

    @Test
    void whileANodeIsRemovedASickOneIsRestartedInPlace() {
        PlannerDriver rounds = PlannerDriver.of(4, 5);
        rounds.instant = false;
        rounds.traffic = PlannerDriver.users(0, 0);
        assertThat(rounds.see(5 * QUIET, PlannerDriver.all(4, WELL))).containsExactly("remove a");

        assertThat(rounds.see(1, WELL, FAILING, WELL, WELL)).containsExactly("restart b");
    }

    @Test
    void afterAQuietFallTheOldestIsDrainedAndRemovedDownToTheMin() {
        var rounds = new PlannerDriver(2, 5, 1);
        rounds.see(GRACE, "bc", WELL, WELL);
        rounds.see(1, OVERLOADED, WELL, WELL);
        rounds.traffic = PlannerDriver.users(20, 20);

        assertThat(rounds.see(QUIET - 1, WELL, WELL, WELL)).isEmpty();
        assertThat(rounds.see(1, WELL, WELL, WELL)).containsExactly("remove b");
        assertThat(rounds.last().steps()).containsExactly(ActionStep.DRAIN, ActionStep.REMOVE);
        assertThat(rounds.see(5 * QUIET, "ac", WELL, WELL)).isEmpty();
    }

    @Test
    void aLevelLoadLosesNoNodeByItsNoise() {
        PlannerDriver rounds = PlannerDriver.of(4, 5);
        var random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            int requests = 100 + (int) (10 * random.nextGaussian());
            rounds.traffic = PlannerDriver.users(requests, requests);
            assertThat(rounds.see(1, PlannerDriver.all(4, WELL))).isEmpty();
        }
    }

    @Test
    void aLoadThatIsLowButRisingLosesNoNode() {
        PlannerDriver rounds = PlannerDriver.of(4, 5);
        rounds.see(1, OVERLOADED, WELL, WELL, WELL);
        for (int requests = 1; requests < 2 * QUIET; requests++) {
            rounds.traffic = PlannerDriver.users(requests, requests);
            assertThat(rounds.see(1, PlannerDriver.all(4, WELL))).isEmpty();
        }
    }

    @Test
    void aDeadLogIsNoIdleSite() {
        PlannerDriver rounds = PlannerDriver.of(4, 5);
        rounds.traffic = Traffic.NONE;
        assertThat(rounds.see(5 * QUIET, PlannerDriver.all(4, WELL))).isEmpty();
        rounds.traffic = null;
        assertThat(rounds.see(5 * QUIET, PlannerDriver.all(4, WELL))).isEmpty();

        rounds.traffic = PlannerDriver.users(0, 0);
        assertThat(rounds.see(QUIET + 1, PlannerDriver.all(4, WELL))).containsExactly("remove a");
    }

    /** Whatever is seen, with actions that end at random times, on a membership that never changes. */
    @Test
    void noEvidenceBreaksTheLimits() {
        var random = new Random(1);
        var planner = new TierPlanner(
                PlannerDriver.settings(new SupervisorSettings.Limits(2, 5, 2), Map.of(), Duration.ZERO));
        List<Action> underWay = new ArrayList<>();
        NodeEvidence[] nodes = PlannerDriver.all(4, WELL);
        List<NodeEvidence> kinds = List.of(NodeEvidence.values());
        int restarts = 0;
        for (long now = 0; now < 20_000_000; now += 1000) {
            nodes[random.nextInt(4)] = random.nextBoolean() ? WELL : kinds.get(random.nextInt(kinds.size()));
            List<Observation.Node> seen =
                    IntStream.range(0, 4).mapToObj(i -> nodes[i].of("n" + i)).toList();
            List<Action> begun = planner.decide(new Observation(
                            now,
                            Set.of("n0", "n1", "n2", "n3"),
                            seen,
                            NodeEvidence.late(),
                            PlannerDriver.users(10, random.nextInt(11))))
                    .actions();
            underWay.addAll(begun);
            restarts += (int) begun.stream().filter(Action::restarts).count();

            assertThat(underWay).filteredOn(Action::restarts).hasSizeLessThanOrEqualTo(2);
            assertThat(underWay)
                    .filteredOn(action -> action.steps().contains(ActionStep.ADD))
                    .hasSizeLessThanOrEqualTo(1);
            assertThat(underWay.stream().map(Action::node).filter(Objects::nonNull))
                    .doesNotHaveDuplicates();
            if (!underWay.isEmpty() && random.nextInt(5) == 0) {
                planner.ended(underWay.remove(random.nextInt(underWay.size())), random.nextBoolean(), now);
            }
        }
        assertThat(restarts).isGreaterThan(100);
    }
}
