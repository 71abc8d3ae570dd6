package io.safca.console.fleet.supervise.plan;

import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.AGED;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.DEAD;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.FAILING;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.FILLED_BY_THE_DATABASE;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.OVERLOADED;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.STUCK;
import static io.safca.console.fleet.supervise.diagnose.NodeEvidence.WELL;
import static io.safca.console.fleet.supervise.plan.PlannerDriver.GRACE;
import static io.safca.console.fleet.supervise.plan.PlannerDriver.PERSIST;
import static io.safca.console.fleet.supervise.plan.PlannerDriver.SETTLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.supervise.diagnose.NodeEvidence;
import io.safca.console.fleet.supervise.observe.Traffic;
import io.safca.console.fleet.supervise.settings.ActionStep;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestartRulesTest {
    @ParameterizedTest
    @EnumSource(names = {"FAILING", "DEAD", "STUCK", "PAUSED"})
    void aNodeThatSuggestsARestartGetsOneAtOnce(NodeEvidence sick) {
        PlannerDriver rounds = PlannerDriver.of(3, 3);

        assertThat(rounds.see(1, WELL, sick, WELL)).containsExactly("restart b");
        assertThat(rounds.last().steps()).containsExactly(ActionStep.DRAIN, ActionStep.RESTART);
    }

    @ParameterizedTest
    @EnumSource(names = {"AGED", "COMPUTING", "WAITING_FOR_THE_DATABASE", "FILLED_BY_THE_DATABASE"})
    void aMinorityIsRestartedOnlyOnceItHasPersisted(NodeEvidence ailing) {
        PlannerDriver rounds = PlannerDriver.of(3, 3);

        assertThat(rounds.see(PERSIST - 1, ailing, WELL, WELL)).isEmpty();
        assertThat(rounds.see(1, WELL, WELL, WELL)).isEmpty();
        assertThat(rounds.see(PERSIST - 1, ailing, WELL, WELL)).isEmpty();
        assertThat(rounds.see(1, ailing, WELL, WELL)).containsExactly("restart a");
    }

    @ParameterizedTest
    @EnumSource(
            names = {"OVERLOADED", "REJECTING", "REJECTING_WITH_NO_AGENT", "WELL_BUT_SUSPECTED", "CURED_BY_ITS_AGENT"})
    void aNodeThatIsOnlyBusyOrCopesIsNeverRestarted(NodeEvidence seen) {
        assertThat(PlannerDriver.of(3, 5).see(100, seen, WELL, WELL)).isEmpty();
    }

    @Test
    void nodesThatAgeTogetherAreRestartedInTurn() {
        PlannerDriver most = PlannerDriver.of(3, 3);
        assertThat(most.see(PERSIST, NodeEvidence.FILLED_FROM_WITHIN, NodeEvidence.FILLED_FROM_WITHIN, WELL))
                .containsExactly("restart a");
        assertThat(most.see(1, WELL, NodeEvidence.FILLED_FROM_WITHIN, WELL)).containsExactly("restart b");

        PlannerDriver all = PlannerDriver.of(3, 3);
        all.see(1, PlannerDriver.all(3, NodeEvidence.AGEING));
        assertThat(all.see(PERSIST, PlannerDriver.all(3, NodeEvidence.FILLED_FROM_WITHIN)))
                .containsExactly("restart a");
    }

    /** Workers that wait for an asynchronous client's answer seem to wait within, and a queue makes the local request slow. */
    @ParameterizedTest
    @CsvSource({
        "WELL, FILLED_FROM_WITHIN",
        "BEHIND_A_SLOWING_LAYER, FILLED_FROM_WITHIN",
        "AGEING, FILLED_BY_THE_DATABASE"
    })
    void oneSignAloneIsNoAgeing(NodeEvidence before, NodeEvidence after) {
        PlannerDriver rounds = PlannerDriver.of(3, 5);
        rounds.see(1, PlannerDriver.all(3, before));

        assertThat(rounds.see(100, PlannerDriver.all(3, after))).isEmpty();
    }

    @Test
    void withAMachineToSpareTheReplacementStartsBeforeTheOldNodeEnds() {
        PlannerDriver busy = PlannerDriver.of(3, 4);
        assertThat(busy.see(PERSIST, FILLED_BY_THE_DATABASE, OVERLOADED, OVERLOADED))
                .containsExactly("replace a");
        assertThat(busy.last().steps()).containsExactly(ActionStep.ADD, ActionStep.DRAIN, ActionStep.REMOVE);

        PlannerDriver calm = PlannerDriver.of(3, 4);
        assertThat(calm.see(PERSIST, AGED, WELL, WELL)).containsExactly("replace a");
        assertThat(calm.last().steps()).containsExactly(ActionStep.DRAIN, ActionStep.ADD, ActionStep.REMOVE);
    }

    @Test
    void aNodeThatFinishesNothingLeavesTheBalancerFirstEvenIfTheOthersAreBusy() {
        PlannerDriver rounds = PlannerDriver.of(3, 4);

        assertThat(rounds.see(PERSIST, STUCK, OVERLOADED, OVERLOADED)).containsExactly("replace a");
        assertThat(rounds.last().steps()).containsExactly(ActionStep.DRAIN, ActionStep.ADD, ActionStep.REMOVE);
    }

    @Test
    void aProbeThatFailsEverywhereRestartsNothingUntilUsersSuffer() {
        PlannerDriver rounds = PlannerDriver.of(2, 2);
        assertThat(rounds.see(100, FAILING, FAILING)).isEmpty();
        assertThat(rounds.held()).contains("check probes.local");

        rounds.traffic = PlannerDriver.users(100, 0);
        assertThat(rounds.see(1, FAILING, FAILING)).containsExactly("restart a");
    }

    @Test
    void withNoBalancerOnlyAProbeThatHasWorkedIsBelieved() {
        var rounds = new PlannerDriver(2, 2, 1);
        rounds.traffic = null;
        rounds.application = null;
        assertThat(rounds.see(100, FAILING, FAILING)).isEmpty();

        rounds.see(1, WELL, WELL);
        assertThat(rounds.see(1, FAILING, FAILING)).containsExactly("restart a");
    }

    @Test
    void twoReplacementsDoNotTakeOneSpareMachine() {
        var rounds = new PlannerDriver(2, 5, 2);
        rounds.see(GRACE + 1, PlannerDriver.all(4, WELL));

        assertThat(rounds.see(1, FAILING, FAILING, WELL, WELL)).containsExactly("replace a", "restart b");
    }

    @Test
    void aRestartCountsTowardsTheLimitUntilItsNodeIsBack() {
        PlannerDriver rounds = PlannerDriver.of(3, 3);
        rounds.instant = false;
        assertThat(rounds.see(50, FAILING, FAILING, WELL)).containsExactly("restart a");
        assertThat(rounds.held()).contains("b waits for its restart");

        rounds.endLast();
        assertThat(rounds.see(5, DEAD, FAILING, WELL)).isEmpty();
        assertThat(rounds.see(1, WELL, FAILING, WELL)).containsExactly("restart b");
    }

    @Test
    void aNodeThatLeavesTheMembershipToRestartStillCounts() {
        var rounds = new PlannerDriver(3, 3, 1);
        rounds.see(GRACE + 1, PlannerDriver.all(3, WELL));
        assertThat(rounds.see(1, FAILING, FAILING, WELL)).containsExactly("restart a");

        assertThat(rounds.see(GRACE - 1, "bc", FAILING, WELL)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNodeThatLeavesWhileItsCommandRunsCountsOnce(boolean justBack) {
        var rounds = new PlannerDriver(3, 3, 2);
        rounds.see(GRACE + 1, PlannerDriver.all(3, WELL));
        rounds.instant = false;
        assertThat(rounds.see(1, FAILING, WELL, WELL)).containsExactly("restart a");

        rounds.unprobed = justBack ? Set.of("a") : Set.of();
        assertThat(rounds.see(1, "bc", FAILING, WELL)).containsExactly("restart b");
        assertThat(rounds.last().nodes()).isEqualTo(3);
    }

    @Test
    void aNodeThatCannotBeMendedDoesNotStarveTheNext() {
        PlannerDriver rounds = PlannerDriver.of(3, 3);
        rounds.succeeds = false;

        assertThat(rounds.see(2 * GRACE + 1, FAILING, FAILING, WELL))
                .containsExactly("restart a", "restart b", "restart a");
    }

    @Test
    void whereNoAgentAnswersASuspicionIsNoEvidence() {
        PlannerDriver rounds = PlannerDriver.of(3, 3);

        assertThat(rounds.see(
                        PERSIST - 1,
                        NodeEvidence.PAUSED,
                        NodeEvidence.WELL_BUT_SUSPECTED,
                        NodeEvidence.WELL_BUT_SUSPECTED))
                .isEmpty();
    }

    @Test
    void aNewNodeGetsItsGrace() {
        PlannerDriver rounds = PlannerDriver.of(2, 3);

        assertThat(rounds.see(GRACE, WELL, WELL, DEAD)).isEmpty();
        assertThat(rounds.see(1, WELL, WELL, DEAD)).containsExactly("restart c");
    }

    @ParameterizedTest
    @EnumSource(names = ".*DATABASE|STUCK", mode = EnumSource.Mode.MATCH_ALL)
    void nothingIsAddedOrRestartedForASlowDatabaseOrItsBacklog(NodeEvidence seen) {
        PlannerDriver rounds = PlannerDriver.of(3, 5);
        rounds.application = NodeEvidence.rejected();
        rounds.traffic = PlannerDriver.users(100, 0);

        assertThat(rounds.see(100, seen, seen, seen)).isEmpty();
        assertThat(rounds.see(100, seen, seen, OVERLOADED)).isEmpty();
        assertThat(rounds.held()).contains("2 of 3 nodes wait for another layer");
        assertThat(rounds.see(SETTLE / 2, WELL, STUCK, OVERLOADED)).isEmpty();
        assertThat(rounds.see(SETTLE / 2, PlannerDriver.all(3, OVERLOADED))).isEmpty();
        assertThat(rounds.see(PERSIST, PlannerDriver.all(3, OVERLOADED))).containsExactly("add");
    }

    @Test
    void aFleetThatIsUnwellInDifferentWaysHasNoMinority() {
        PlannerDriver rounds = PlannerDriver.of(2, 5);
        rounds.application = NodeEvidence.late();

        assertThat(rounds.see(100, AGED, FILLED_BY_THE_DATABASE)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"DEAD", "PAUSED"})
    void aSupervisorThatLosesItsNetworkDoesNothing(NodeEvidence silent) {
        PlannerDriver rounds = PlannerDriver.of(3, 5);
        rounds.application = NodeEvidence.unreachable();
        assertThat(rounds.see(100, silent, silent, silent)).isEmpty();
        assertThat(rounds.see(100, silent, silent, WELL)).isEmpty();

        rounds.traffic = null;
        assertThat(rounds.see(100, silent, silent, silent)).isEmpty();
        assertThat(rounds.held()).contains("the fault may be in this network");
    }

    @Test
    void crashedNodesAreRestartedWhileAnotherServes() {
        PlannerDriver rounds = PlannerDriver.of(3, 3);
        assertThat(rounds.see(100, PlannerDriver.all(3, NodeEvidence.CRASHED))).isEmpty();

        assertThat(rounds.see(1, NodeEvidence.CRASHED, NodeEvidence.CRASHED, WELL))
                .containsExactly("restart a");
    }

    @Test
    void aDeadlockOnEveryNodeIsNotTakenForAnotherLayersFault() {
        PlannerDriver rounds = PlannerDriver.of(2, 2);
        rounds.traffic = PlannerDriver.users(100, 0);

        assertThat(rounds.see(1, NodeEvidence.DEADLOCKED, NodeEvidence.DEADLOCKED))
                .containsExactly("restart a");
    }

    @Test
    void nodesThatAreAllDeadAreRestartedOnTheBalancersWord() {
        PlannerDriver logged = PlannerDriver.of(2, 2);
        logged.traffic = PlannerDriver.users(100, 0);
        assertThat(logged.see(1, DEAD, DEAD)).containsExactly("restart a");

        PlannerDriver answered = PlannerDriver.of(2, 2);
        answered.traffic = null;
        answered.application = NodeEvidence.rejected();
        assertThat(answered.see(1, DEAD, DEAD)).containsExactly("restart a");
    }

    @Test
    void theBalancerIsRestartedWhenUsersSufferWhileEveryNodeIsWell() {
        PlannerDriver rounds = PlannerDriver.of(2, 5);
        rounds.traffic = PlannerDriver.users(100, 96);

        assertThat(rounds.see(PERSIST - 1, WELL, WELL)).isEmpty();
        assertThat(rounds.see(SETTLE, WELL, WELL)).containsExactly("restart-balancer");
    }

    @Test
    void theBalancerIsNotBlamedForTheTailOfANodesTroubleOrForTheProbesOwnPath() {
        PlannerDriver rounds = PlannerDriver.of(2, 5);
        rounds.traffic = PlannerDriver.users(100, 50);
        rounds.see(1, AGED, WELL);
        assertThat(rounds.see(SETTLE, WELL, WELL)).isEmpty();

        rounds.traffic = PlannerDriver.users(100, 100);
        rounds.application = NodeEvidence.unreachable();
        assertThat(rounds.see(100, WELL, WELL)).isEmpty();

        rounds.traffic = Traffic.NONE;
        assertThat(rounds.see(PERSIST, WELL, WELL)).containsExactly("restart-balancer");
    }
}
