package io.safca.console.fleet.supervise;

import static io.safca.console.fleet.supervise.Rounds.GRACE;
import static io.safca.console.fleet.supervise.Rounds.PERSIST;
import static io.safca.console.fleet.supervise.Rounds.SETTLE;
import static io.safca.console.fleet.supervise.Seen.AGED;
import static io.safca.console.fleet.supervise.Seen.DEAD;
import static io.safca.console.fleet.supervise.Seen.FAILING;
import static io.safca.console.fleet.supervise.Seen.FILLED_BY_THE_DATABASE;
import static io.safca.console.fleet.supervise.Seen.OVERLOADED;
import static io.safca.console.fleet.supervise.Seen.STUCK;
import static io.safca.console.fleet.supervise.Seen.WELL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestartRulesTest {
    @ParameterizedTest
    @EnumSource(names = {"FAILING", "DEAD", "STUCK", "PAUSED"})
    void aNodeThatSuggestsARestartGetsOneAtOnce(Seen sick) {
        Rounds rounds = Rounds.of(3, 3);

        assertThat(rounds.see(1, WELL, sick, WELL)).containsExactly("restart b");
        assertThat(rounds.last().steps()).containsExactly(ActionStep.DRAIN, ActionStep.RESTART);
    }

    @ParameterizedTest
    @EnumSource(names = {"AGED", "COMPUTING", "WAITING_FOR_THE_DATABASE", "FILLED_BY_THE_DATABASE"})
    void aMinorityIsRestartedOnlyOnceItHasPersisted(Seen ailing) {
        Rounds rounds = Rounds.of(3, 3);

        assertThat(rounds.see(PERSIST - 1, ailing, WELL, WELL)).isEmpty();
        assertThat(rounds.see(1, WELL, WELL, WELL)).isEmpty();
        assertThat(rounds.see(PERSIST - 1, ailing, WELL, WELL)).isEmpty();
        assertThat(rounds.see(1, ailing, WELL, WELL)).containsExactly("restart a");
    }

    @ParameterizedTest
    @EnumSource(
            names = {"OVERLOADED", "REJECTING", "REJECTING_WITH_NO_AGENT", "WELL_BUT_SUSPECTED", "CURED_BY_ITS_AGENT"})
    void aNodeThatIsOnlyBusyOrCopesIsNeverRestarted(Seen seen) {
        assertThat(Rounds.of(3, 5).see(100, seen, WELL, WELL)).isEmpty();
    }

    @Test
    void withAMachineToSpareTheReplacementStartsBeforeTheOldNodeEnds() {
        Rounds busy = Rounds.of(3, 4);
        assertThat(busy.see(PERSIST, FILLED_BY_THE_DATABASE, OVERLOADED, OVERLOADED))
                .containsExactly("replace a");
        assertThat(busy.last().steps()).containsExactly(ActionStep.ADD, ActionStep.DRAIN, ActionStep.REMOVE);

        Rounds calm = Rounds.of(3, 4);
        assertThat(calm.see(PERSIST, AGED, WELL, WELL)).containsExactly("replace a");
        assertThat(calm.last().steps()).containsExactly(ActionStep.DRAIN, ActionStep.ADD, ActionStep.REMOVE);
    }

    @Test
    void aNodeThatFinishesNothingLeavesTheBalancerFirstEvenIfTheOthersAreBusy() {
        Rounds rounds = Rounds.of(3, 4);

        assertThat(rounds.see(PERSIST, STUCK, OVERLOADED, OVERLOADED)).containsExactly("replace a");
        assertThat(rounds.last().steps()).containsExactly(ActionStep.DRAIN, ActionStep.ADD, ActionStep.REMOVE);
    }

    @Test
    void aProbeThatFailsEverywhereRestartsNothingUntilUsersSuffer() {
        Rounds rounds = Rounds.of(2, 2);
        assertThat(rounds.see(100, FAILING, FAILING)).isEmpty();
        assertThat(rounds.held()).contains("check probes.local");

        rounds.traffic = Rounds.users(100, 0);
        assertThat(rounds.see(1, FAILING, FAILING)).containsExactly("restart a");
    }

    @Test
    void withNoBalancerOnlyAProbeThatHasWorkedIsBelieved() {
        var rounds = new Rounds(2, 2, 1);
        rounds.traffic = null;
        rounds.application = null;
        assertThat(rounds.see(100, FAILING, FAILING)).isEmpty();

        rounds.see(1, WELL, WELL);
        assertThat(rounds.see(1, FAILING, FAILING)).containsExactly("restart a");
    }

    @Test
    void twoReplacementsDoNotTakeOneSpareMachine() {
        var rounds = new Rounds(2, 5, 2);
        rounds.see(GRACE + 1, Rounds.all(4, WELL));

        assertThat(rounds.see(1, FAILING, FAILING, WELL, WELL)).containsExactly("replace a", "restart b");
    }

    @Test
    void aRestartCountsTowardsTheLimitUntilItsNodeIsBack() {
        Rounds rounds = Rounds.of(3, 3);
        rounds.instant = false;
        assertThat(rounds.see(50, FAILING, FAILING, WELL)).containsExactly("restart a");
        assertThat(rounds.held()).contains("b waits for its restart");

        rounds.endLast();
        assertThat(rounds.see(5, DEAD, FAILING, WELL)).isEmpty();
        assertThat(rounds.see(1, WELL, FAILING, WELL)).containsExactly("restart b");
    }

    @Test
    void aNodeThatLeavesTheMembershipToRestartStillCounts() {
        var rounds = new Rounds(3, 3, 1);
        rounds.see(GRACE + 1, Rounds.all(3, WELL));
        assertThat(rounds.see(1, FAILING, FAILING, WELL)).containsExactly("restart a");

        assertThat(rounds.see(GRACE - 1, "bc", FAILING, WELL)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNodeThatLeavesWhileItsCommandRunsCountsOnce(boolean justBack) {
        var rounds = new Rounds(3, 3, 2);
        rounds.see(GRACE + 1, Rounds.all(3, WELL));
        rounds.instant = false;
        assertThat(rounds.see(1, FAILING, WELL, WELL)).containsExactly("restart a");

        rounds.unprobed = justBack ? Set.of("a") : Set.of();
        assertThat(rounds.see(1, "bc", FAILING, WELL)).containsExactly("restart b");
        assertThat(rounds.last().nodes()).isEqualTo(3);
    }

    @Test
    void aNodeThatCannotBeMendedDoesNotStarveTheNext() {
        Rounds rounds = Rounds.of(3, 3);
        rounds.succeeds = false;

        assertThat(rounds.see(2 * GRACE + 1, FAILING, FAILING, WELL))
                .containsExactly("restart a", "restart b", "restart a");
    }

    @Test
    void whereNoAgentAnswersASuspicionIsNoEvidence() {
        Rounds rounds = Rounds.of(3, 3);

        assertThat(rounds.see(PERSIST - 1, Seen.PAUSED, Seen.WELL_BUT_SUSPECTED, Seen.WELL_BUT_SUSPECTED))
                .isEmpty();
    }

    @Test
    void aNewNodeGetsItsGrace() {
        Rounds rounds = Rounds.of(2, 3);

        assertThat(rounds.see(GRACE, WELL, WELL, DEAD)).isEmpty();
        assertThat(rounds.see(1, WELL, WELL, DEAD)).containsExactly("restart c");
    }

    @ParameterizedTest
    @EnumSource(names = ".*DATABASE|STUCK", mode = EnumSource.Mode.MATCH_ALL)
    void nothingIsAddedOrRestartedForASlowDatabaseOrItsBacklog(Seen seen) {
        Rounds rounds = Rounds.of(3, 5);
        rounds.application = Seen.rejected();
        rounds.traffic = Rounds.users(100, 0);

        assertThat(rounds.see(100, seen, seen, seen)).isEmpty();
        assertThat(rounds.see(100, seen, seen, OVERLOADED)).isEmpty();
        assertThat(rounds.held()).contains("2 of 3 nodes wait for another layer");
        assertThat(rounds.see(SETTLE / 2, WELL, STUCK, OVERLOADED)).isEmpty();
        assertThat(rounds.see(SETTLE / 2, Rounds.all(3, OVERLOADED))).isEmpty();
        assertThat(rounds.see(PERSIST, Rounds.all(3, OVERLOADED))).containsExactly("add");
    }

    @Test
    void aFleetThatIsUnwellInDifferentWaysHasNoMinority() {
        Rounds rounds = Rounds.of(2, 5);
        rounds.application = Seen.late();

        assertThat(rounds.see(100, AGED, FILLED_BY_THE_DATABASE)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"DEAD", "PAUSED"})
    void aSupervisorThatLosesItsNetworkDoesNothing(Seen silent) {
        Rounds rounds = Rounds.of(3, 5);
        rounds.application = Seen.unreachable();
        assertThat(rounds.see(100, silent, silent, silent)).isEmpty();
        assertThat(rounds.see(100, silent, silent, WELL)).isEmpty();

        rounds.traffic = null;
        assertThat(rounds.see(100, silent, silent, silent)).isEmpty();
        assertThat(rounds.held()).contains("the fault may be in this network");
    }

    @Test
    void crashedNodesAreRestartedWhileAnotherServes() {
        Rounds rounds = Rounds.of(3, 3);
        assertThat(rounds.see(100, Rounds.all(3, Seen.CRASHED))).isEmpty();

        assertThat(rounds.see(1, Seen.CRASHED, Seen.CRASHED, WELL)).containsExactly("restart a");
    }

    @Test
    void aDeadlockOnEveryNodeIsNotTakenForAnotherLayersFault() {
        Rounds rounds = Rounds.of(2, 2);
        rounds.traffic = Rounds.users(100, 0);

        assertThat(rounds.see(1, Seen.DEADLOCKED, Seen.DEADLOCKED)).containsExactly("restart a");
    }

    @Test
    void nodesThatAreAllDeadAreRestartedOnTheBalancersWord() {
        Rounds logged = Rounds.of(2, 2);
        logged.traffic = Rounds.users(100, 0);
        assertThat(logged.see(1, DEAD, DEAD)).containsExactly("restart a");

        Rounds answered = Rounds.of(2, 2);
        answered.traffic = null;
        answered.application = Seen.rejected();
        assertThat(answered.see(1, DEAD, DEAD)).containsExactly("restart a");
    }

    @Test
    void theBalancerIsRestartedWhenUsersSufferWhileEveryNodeIsWell() {
        Rounds rounds = Rounds.of(2, 5);
        rounds.traffic = Rounds.users(100, 96);

        assertThat(rounds.see(PERSIST - 1, WELL, WELL)).isEmpty();
        assertThat(rounds.see(SETTLE, WELL, WELL)).containsExactly("restart-balancer");
    }

    @Test
    void theBalancerIsNotBlamedForTheTailOfANodesTroubleOrForTheProbesOwnPath() {
        Rounds rounds = Rounds.of(2, 5);
        rounds.traffic = Rounds.users(100, 50);
        rounds.see(1, AGED, WELL);
        assertThat(rounds.see(SETTLE, WELL, WELL)).isEmpty();

        rounds.traffic = Rounds.users(100, 100);
        rounds.application = Seen.unreachable();
        assertThat(rounds.see(100, WELL, WELL)).isEmpty();

        rounds.traffic = Traffic.NONE;
        assertThat(rounds.see(PERSIST, WELL, WELL)).containsExactly("restart-balancer");
    }
}
