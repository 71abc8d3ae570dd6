package io.safca.reconfig.transaction;

import static io.safca.reconfig.settings.Amendment.FleetChange.Phase.ABORTED;
import static io.safca.reconfig.settings.Amendment.FleetChange.Phase.COMMITTED;
import static io.safca.reconfig.settings.Amendment.FleetChange.Phase.PREPARED;
import static io.safca.reconfig.settings.Amendment.FleetChange.Phase.SETTLED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.pool.WovenJvm;
import io.safca.protocol.Nanos;
import io.safca.protocol.script.Script;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.ReconfigFixture;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Amendment.FleetChange;
import io.safca.testkit.Waits;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParticipantTest {
    private final Semaphore disk = new Semaphore(Integer.MAX_VALUE / 2);
    private final ReconfigFixture fixture = new ReconfigFixture("", new AmendmentStore() {
        @Override
        public List<Amendment> claim() {
            return null;
        }

        @Override
        public void write(Collection<Amendment> put, Collection<String> dropped) {
            disk.acquireUninterruptibly();
        }
    });
    private final Participant node = fixture.participant;
    private final Pool orders = fixture.pools.open("orders");
    private final Pool billing = fixture.pools.open("billing");

    private int ceiling(Pool pool) {
        return fixture.effective(pool).ceiling();
    }

    private FleetChange.Phase phase() {
        return node.changes().get(0).phase();
    }

    @Test
    void aChangeTakesEffectAtItsCommitAndOnlyOnce() {
        assertThat(fixture.prepare("a", "orders:size=2x"))
                .isEqualTo(new Participant.Step(PREPARED, List.of("orders: size 4 -> 8"), List.of("orders")));
        assertThat(orders.standingLoan()).isZero();

        assertThat(node.commit("a").phase()).isEqualTo(COMMITTED);
        assertThat(fixture.prepare("a", "orders:size=2x").phase()).isEqualTo(COMMITTED);
        assertThat(node.commit("a").phase()).isEqualTo(COMMITTED);
        assertThat(node.settle("a").phase()).isEqualTo(SETTLED);
        assertThat(node.abort("a", "").phase()).isEqualTo(SETTLED);
        assertThat(orders.standingLoan()).isEqualTo(4);
    }

    private static Participant.Proposal trial(String id, boolean canary) {
        return new Participant.Proposal(id, "", Script.parse("orders:ceiling=9"), 0, 3, canary, Author.OPERATOR);
    }

    @Test
    void aCanaryThatIsAbandonedGoesBackButNotOnceItHasBeenJudged() {
        node.prepare(trial("abandoned", true), 300 * Nanos.SECOND);
        node.commit("abandoned");
        assertThat(ceiling(orders)).isEqualTo(9);
        node.prepare(trial("abandoned", true), 1);
        Waits.until("its return", () -> phase() == ABORTED);
        assertThat(ceiling(orders)).isEqualTo(32);

        node.prepare(trial("judged", true), 300 * Nanos.SECOND);
        node.commit("judged");
        node.prepare(trial("judged", false), 1);
        assertThat(node.changes().get(1).canary()).isFalse();
        assertThat(node.settle("judged").phase()).isEqualTo(SETTLED);
        assertThat(ceiling(orders)).isEqualTo(9);
    }

    @Test
    void aConstraintRefusesItAndHoldsNothing() {
        fixture.define("constraints: {modest: 'pool.ceiling <= 32'}");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.prepare("a", "orders:ceiling=40"))
                .withMessageContaining("modest");
        assertThat(fixture.apply("orders:ceiling=9")).contains("-> 9");
    }

    @Test
    void aPreparedChangeKeepsOutOtherOperatorsButNoRetreatAndNoRule() {
        fixture.prepare("a", "orders:architecture=dtc");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.apply("orders:ceiling=9"))
                .withMessageContaining("is prepared here");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.prepare("b", "orders:ceiling=9"))
                .withMessageContaining("fleet recover");
        fixture.transactions.apply(Script.parse("billing:ceiling=9"), Author.rule("r", "", 1));
        fixture.apply("billing:mode=off");
        fixture.transactions.setMode(Mode.OFF, Author.OPERATOR);
        assertThat(ceiling(billing)).isEqualTo(9);
        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.OFF);

        assertThatIllegalArgumentException().isThrownBy(() -> node.commit("a")).withMessageContaining("mode is off");
        assertThat(phase()).isEqualTo(ABORTED);
    }

    @Test
    void aChangeThatHasExpiredBlocksNothingAndCannotBeRevived() {
        node.prepare(ReconfigFixture.proposal("a", "orders:ceiling=9", 0), 1);
        WovenJvm.await().until(() -> phase() == ABORTED);

        assertThat(fixture.prepare("a", "orders:ceiling=9").phase()).isEqualTo(ABORTED);
        assertThat(node.commit("a").phase()).isEqualTo(ABORTED);
        assertThat(fixture.apply("orders:ceiling=10")).contains("8x -> 10");
    }

    /** A console that saw it expired would take it back on the other nodes. */
    @Test
    void aChangeDoesNotExpireWhileItsCommitWaitsForTheDisk() {
        fixture.prepare("a", "orders:ceiling=9");
        disk.drainPermits();
        CompletableFuture<Participant.Step> commit = CompletableFuture.supplyAsync(() -> node.commit("a"));
        WovenJvm.await().until(disk::hasQueuedThreads);

        assertThat(fixture.transactions.commits().fleetChanges().hold().until()).isEqualTo(Nanos.NEVER);
        disk.release();
        assertThat(commit.join().phase()).isEqualTo(COMMITTED);
    }

    @Test
    void anAbortThatOvertakesItsPrepareBarsIt() {
        node.abort("a", "");

        assertThat(fixture.prepare("a", "orders:ceiling=9").phase()).isEqualTo(ABORTED);
    }

    @Test
    void anAbortTakesBackWhatNobodyHasChangedSince() {
        fixture.apply("orders:ceiling=7");
        fixture.prepare("a", "orders:ceiling=9; billing:ceiling=9; orders:architecture=lf");
        node.commit("a");
        fixture.apply("billing:ceiling=11");

        assertThat(node.abort("a", "").phase()).isEqualTo(ABORTED);
        assertThat(List.of(orders, billing)).map(this::ceiling).containsExactly(7, 11);
        assertThat(orders.architecture()).isEqualTo(Architecture.HSHA);
    }

    @Test
    void undoPassesOverAChangeThatWasTakenBack() {
        fixture.apply("orders:ceiling=7");
        fixture.prepare("a", "orders:ceiling=9");
        node.commit("a");
        node.abort("a", "");

        assertThat(fixture.transactions.undo(Author.OPERATOR)).contains("7 -> 8x");
    }

    @Test
    void aPinLastsAsLongAsWasAsked() {
        node.prepare(ReconfigFixture.proposal("a", "orders:architecture=dtc", 600), 60 * Nanos.SECOND);
        node.commit("a");

        assertThat(fixture.effective(orders).pinSecondsLeft()).isBetween(1L, 600L);
    }

    @Test
    void abortedChangesDoNotPushOutSettledOnes() {
        fixture.prepare("kept", "orders:ceiling=9");
        node.commit("kept");
        node.settle("kept");
        IntStream.range(0, 300).forEach(i -> node.abort("id" + i, ""));

        assertThat(node.changes()).hasSize(101);
        assertThat(phase()).isEqualTo(SETTLED);
    }
}
