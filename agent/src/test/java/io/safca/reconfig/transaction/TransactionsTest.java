package io.safca.reconfig.transaction;

import static io.safca.protocol.settings.Architecture.DTC;
import static io.safca.protocol.settings.Architecture.ELASTIC;
import static io.safca.protocol.settings.Architecture.HSHA;
import static io.safca.protocol.settings.Architecture.LF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.pool.WovenJvm;
import io.safca.protocol.config.Options;
import io.safca.protocol.script.Script;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Kind;
import io.safca.reconfig.ReconfigFixture;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TransactionsTest {
    private static final String POOLED =
            "constraints: {pooled: 'pool.name != \"billing\" || pool.architecture != \"DTC\"'}";
    private static final Author RULE = Author.rule("r", "on sample", 1);

    private final FakeStore store = new FakeStore();
    private final ReconfigFixture fixture = new ReconfigFixture("", store);
    private final Pool orders = fixture.pools.open("orders");
    private final Pool billing = fixture.pools.open("billing");

    private static final class FakeStore implements AmendmentStore {
        final List<String> written = new CopyOnWriteArrayList<>();
        final Semaphore stuck = new Semaphore(Integer.MAX_VALUE / 2);
        volatile boolean full;

        @Override
        public List<Amendment> claim() {
            return null;
        }

        @Override
        public void write(Collection<Amendment> put, Collection<String> dropped) throws IOException {
            stuck.acquireUninterruptibly();
            if (full) {
                throw new IOException("No space left on device");
            }
            put.forEach(each -> written.add(each.key()));
        }
    }

    @Test
    void aRefusalNamesTheConstraintIsAuditedAndChangesNothing() {
        fixture.define(POOLED);
        store.written.clear();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.apply("orders:ceiling=9; *:architecture=dtc"))
                .withMessageStartingWith("billing: constraint pooled would not hold")
                .withNoCause();
        assertThat(List.of(orders, billing)).map(Pool::architecture).containsOnly(HSHA);
        assertThat(fixture.effective(orders).ceiling()).isEqualTo(32);
        assertThat(store.written).isEmpty();
        assertThat(lastEvent()).contains("refusal", "by operator", "constraint pooled");
    }

    @Test
    void onlyTheEndOfAScriptHasToHold() {
        fixture.define(POOLED);
        fixture.apply("*:architecture=dtc; billing:architecture=lf");

        assertThat(List.of(orders, billing)).map(Pool::architecture).containsExactly(DTC, LF);
    }

    @Test
    void aPolicyMeetsTheSameConstraintsAndItsRefusalIsReportedOnce() {
        fixture.define(POOLED);
        long before = fixture.events.lastSequence();
        for (int i = 0; i < 3; i++) {
            assertThat(follow(billing, DTC)).isEqualTo(Reconfigurer.Outcome.REFUSED);
        }

        assertThat(billing.architecture()).isEqualTo(HSHA);
        assertThat(fixture.events.since(before))
                .singleElement()
                .extracting(Event::line)
                .asString()
                .contains("refusal of DTC by safca-a", "pooled");
        assertThat(follow(billing, ELASTIC)).isEqualTo(Reconfigurer.Outcome.FOLLOWED);
        assertThat(fixture.reconfigurer.veto(billing)).isNull();
    }

    private Reconfigurer.Outcome follow(Pool pool, Architecture architecture) {
        return fixture.reconfigurer.follow(
                pool,
                fixture.effective(pool),
                Plan.of(architecture),
                fixture.effective(pool).ceiling(),
                "safca-a");
    }

    @Test
    void aLaterPoolThatWouldBreakAConstraintStaysAsItWasBuilt() {
        fixture.define("constraints: {c: 'pool.name != \"late\" || pool.architecture == \"HSHA\"'}");
        fixture.apply("*:architecture=dtc");
        Pool late = fixture.pools.open("late");

        assertThat(late.architecture()).isEqualTo(HSHA);
        assertThat(fixture.reconfigurer.veto(late)).contains("constraint c");
        fixture.define("domains: {other: [orders]}");
        assertThat(fixture.reconfigurer.definitionSet().domain("other"))
                .as("it blocks no other change")
                .isNotNull();
    }

    @Test
    void aConstraintThatDoesNotHoldCannotBeAddedAndOneThatFailsRefuses() {
        fixture.apply("billing:architecture=dtc");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.define(POOLED))
                .withMessageContaining("billing: constraint pooled");

        fixture.define("constraints: {odd: '100 / (int(pool.ceiling) - 9) != 0'}");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.apply("orders:ceiling=9"))
                .withMessageContaining("constraint odd cannot be evaluated");
    }

    @Test
    void aDryRunAnswersAsTheRealOneWouldAndLeavesNoTrace() {
        fixture.define(POOLED);
        long events = fixture.events.lastSequence();
        String script = "orders:architecture=dtc; *:ceiling=9";
        String foretold = fixture.transactions.dryRun(Script.parse(script));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.transactions.dryRun(Script.parse("billing:architecture=dtc")))
                .withMessageContaining("pooled");

        assertThat(orders.architecture()).isEqualTo(HSHA);
        assertThat(fixture.events.lastSequence()).isEqualTo(events);
        assertThat(fixture.apply(script)).isEqualTo(foretold);
    }

    @Test
    void undoGoesBackOneCommitAtATimeInPoolsThatCameLaterToo() {
        Pool guarded = fixture.pools.open("guarded", Kind.GUARDED);
        fixture.apply("orders:ceiling=10");
        fixture.apply("ord*:ceiling=20");
        fixture.apply("orders:ceiling=30; *:architecture=lf; guarded:policy=tcc");
        Pool late = fixture.pools.open("late");

        assertThat(undo()).contains("orders: ceiling 30 -> 20");
        assertThat(List.of(orders, billing, late)).map(Pool::architecture).containsOnly(HSHA);
        assertThat(fixture.effective(guarded).managed()).isFalse();
        assertThat(undo()).isEqualTo("orders: ceiling 20 -> 10");
        assertThat(undo()).isEqualTo("orders: ceiling 10 -> 8x");
        assertThatIllegalArgumentException().isThrownBy(this::undo).withMessageContaining("nothing to undo");
    }

    private String undo() {
        return fixture.transactions.undo(Author.OPERATOR);
    }

    @Test
    void defaultAndResetHandASettingBackToTheConfiguration() {
        fixture.apply("*:ceiling=10; *:policy=tcc");
        fixture.transactions.configure(ReconfigFixture.configuration("ceiling=50"), "");
        assertThat(fixture.effective(orders).ceiling()).isEqualTo(10);

        assertThat(fixture.apply("orders:ceiling=default")).isEqualTo("orders: ceiling 10 -> 50");
        assertThat(fixture.effective(billing).ceiling()).isEqualTo(10);
        fixture.transactions.reset(Author.OPERATOR);
        assertThat(fixture.effective(billing).settings())
                .isEqualTo(ReconfigFixture.configuration("ceiling=50").pools());
    }

    @Test
    void aSkippedPoolDoesNotGetTheChangeLater() {
        Pool guarded = fixture.pools.open("guarded", Kind.GUARDED);
        fixture.apply("*:architecture=lf");
        fixture.apply("guarded:mode=manage");

        assertThat(guarded.architecture()).isEqualTo(HSHA);
    }

    @Test
    void sizeDoublesThePresentSizeUpToTheCeiling() {
        assertThat(Stream.of("2x", "2x", "3x", "2x", "0.5x", "4").map(size -> fixture.apply("orders:size=" + size)))
                .containsExactly(
                        "orders: size 4 -> 8",
                        "orders: size 8 -> 16",
                        "orders: size 16 -> 32",
                        "orders: size is 32 already",
                        "orders: size 32 -> 16",
                        "orders: size 16 -> 4");
        for (String size : List.of("3", "33")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> fixture.apply("orders:size=" + size))
                    .withMessageContaining("size-fits");
        }
        fixture.apply("orders:size=40; orders:ceiling=40");
        assertThat(orders.standingLoan()).isEqualTo(36);
        fixture.transactions.setMode(Mode.OBSERVE, Author.OPERATOR);
        assertThat(orders.standingLoan()).isZero();
    }

    @Test
    void aFullDiskRefusesAChangeButNotTheKillSwitch() {
        fixture.apply("orders:architecture=dtc");
        fixture.define("constraints: {forever: 'pool.name != \"orders\" || pool.architecture == \"DTC\"'}");
        store.full = true;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.apply("orders:ceiling=9"))
                .withMessageContaining("cannot be saved: No space left");
        assertThat(fixture.effective(orders).ceiling()).isEqualTo(32);
        fixture.transactions.setMode(Mode.OFF, Author.OPERATOR);
        assertThat(orders.architecture()).isEqualTo(HSHA);
        WovenJvm.await().untilAsserted(() -> assertThat(lastEvent()).contains("may not outlast a restart"));
    }

    @Test
    void aStuckDiskHoldsUpNeitherTheKillSwitchNorANewPoolNorAPolicy() throws InterruptedException {
        store.stuck.drainPermits();
        Thread writer = new Thread(() -> fixture.apply("*:architecture=lf"));
        writer.start();
        WovenJvm.await().until(store.stuck::hasQueuedThreads);

        Pool late = fixture.pools.open("late");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.transactions.applyUnlessBusy(Script.parse("orders:size=2x"), RULE))
                .withMessageContaining("does not wait");
        assertThat(follow(orders, DTC)).isEqualTo(Reconfigurer.Outcome.FOLLOWED);
        fixture.transactions.setMode(Mode.OFF, Author.OPERATOR);
        assertThat(orders.architecture()).isEqualTo(HSHA);
        store.stuck.release(100);
        writer.join();
        assertThat(orders.architecture())
                .as("the commit that was under way does not undo it")
                .isEqualTo(HSHA);
        fixture.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
        assertThat(List.of(orders, late)).map(Pool::architecture).containsOnly(LF);
    }

    @Test
    void noConstraintKeepsAPoolInTheAgentsHands() {
        fixture.define("constraints: {c: 'pool.name != \"late\"'}");
        Pool late = fixture.pools.open("late");

        assertThatIllegalArgumentException().isThrownBy(() -> fixture.apply("late:ceiling=9"));
        fixture.apply("late:mode=off");
        assertThat(fixture.effective(late).managed()).isFalse();
    }

    @Test
    void theLowerOfTheKillSwitchAndALaterFileWins() {
        fixture.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
        fixture.transactions.configure(ReconfigFixture.configuration("mode=observe"), "");
        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.OBSERVE);

        fixture.transactions.setMode(Mode.OFF, Author.OPERATOR);
        fixture.transactions.configure(ReconfigFixture.configuration(""), "");
        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.OFF);
    }

    @Test
    void aRuleIsNotJournalledSaysNothingWhenIdleAndYieldsToAnOperatorsPin() {
        for (int i = 0; i < 3; i++) {
            fixture.transactions.apply(Script.parse("orders:architecture=elastic"), RULE);
        }
        assertThat(fixture.events.since(0))
                .singleElement()
                .extracting(Event::line)
                .asString()
                .contains("by rule r", "why: on sample");
        assertThat(store.written).isEmpty();

        fixture.apply("orders:architecture=lf");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.transactions.apply(Script.parse("orders:architecture=elastic"), RULE))
                .withMessageContaining("operator-first");
        fixture.apply("orders:architecture=none");
        fixture.transactions.apply(Script.parse("orders:architecture=elastic"), RULE);
        assertThat(orders.architecture()).isEqualTo(ELASTIC);
    }

    @Test
    void aRuleThatAgreesWithAnOperatorsPinDoesNotTakeItOver() {
        fixture.apply("orders:architecture=dtc");
        fixture.transactions.apply(Script.parse("orders:architecture=dtc; orders:size=2x"), RULE);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.transactions.apply(Script.parse("orders:architecture=lf"), RULE))
                .withMessageContaining("operator-first");
    }

    @Test
    void aSkippedPoolKeepsWhatTheSameGlobGaveItBefore() {
        fixture.apply("*:architecture=dtc");
        fixture.apply("billing:mode=observe");
        assertThat(fixture.apply("*:architecture=lf")).contains("skipped: billing");
        fixture.apply("billing:mode=manage");

        assertThat(List.of(orders, billing)).map(Pool::architecture).containsExactly(LF, DTC);
    }

    @Test
    void aSwitchThatTheFileHasCaughtUpWithDoesNotComeBack() {
        List<Mode> modes = new ArrayList<>();
        for (String step : List.of("mode=observe", "switch", "mode=manage", "mode=observe", "mode=manage")) {
            if (step.equals("switch")) {
                fixture.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
            } else {
                fixture.transactions.configure(ReconfigFixture.configuration(step), "");
            }
            modes.add(fixture.reconfigurer.mode());
        }

        assertThat(modes).map(Mode::toString).containsExactly("observe", "manage", "manage", "observe", "manage");
    }

    @Test
    void aStoredSwitchDoesNotLetAnAgentWithABadOptionManageButALiveOneDoes() {
        fixture.transactions.configure(
                Options.read("budget=lots", new Properties(), Map.of(), jar -> {})
                        .configuration(),
                "");
        fixture.transactions.restore(List.of(new Amendment.ModeSwitch(Mode.MANAGE, Mode.OBSERVE, false, false)));
        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.OBSERVE);

        fixture.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.MANAGE);
    }

    @Test
    void aReloadReportsAnExcludeThatHasGone() {
        fixture.transactions.configure(ReconfigFixture.configuration("exclude=billing"), "");

        assertThat(fixture.transactions.configure(ReconfigFixture.configuration(""), ""))
                .contains("exclude billing -> none");
    }

    @Test
    void aRuleMayReadOnlyAProbeThatIsThere() {
        fixture.define("probes: {connections: [cpu]}");
        fixture.define(
                "rules: [{name: r, on: gc, log: x, if: 'probes.connections > 9 || has(probes.later) && probes.later > 1'}]");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.define("rules: [{name: r, on: gc, log: x, if: probes.conections > 9}]"))
                .withMessageContaining("did you mean connections?");
    }

    @Test
    void concurrentScriptsHaveASerialOutcome() {
        IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; i < 100; i++) {
                                int ceiling = 10 + 100 * writer + i;
                                fixture.apply("orders:ceiling=" + ceiling + "; billing:ceiling=" + ceiling);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        List<Event> events = fixture.events.since(0);
        assertThat(events).hasSize(800);
        for (int i = 0; i < events.size(); i += 2) {
            assertThat(List.of(events.get(i).from(), events.get(i + 1).from()))
                    .containsOnly(i == 0 ? "8x" : events.get(i - 1).to());
            assertThat(events.get(i + 1).to()).isEqualTo(events.get(i).to());
        }
    }

    @Test
    void anAuthorsWordsStayOneLine() {
        fixture.transactions.apply(Script.parse("orders:ceiling=9"), Author.operator("ops\nINFO", "ticket \u001b[2J"));

        assertThat(lastEvent()).contains("by operator ops?INFO").endsWith("why: ticket ?[2J");
    }

    private String lastEvent() {
        return fixture.events.since(fixture.events.lastSequence() - 1).get(0).line();
    }
}
