package io.safca.reconfig;

import static io.safca.model.Architecture.DTC;
import static io.safca.model.Architecture.ELASTIC;
import static io.safca.model.Architecture.HSHA;
import static io.safca.model.Architecture.LF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.config.Options;
import io.safca.config.Script;
import io.safca.model.Architecture;
import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.model.Kind;
import io.safca.model.Mode;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.pool.Woven;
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
    private final Desk desk = new Desk("", store);
    private final Pool orders = desk.pools.open("orders");
    private final Pool billing = desk.pools.open("billing");

    private static final class FakeStore implements Store {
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
        desk.define(POOLED);
        store.written.clear();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.apply("orders:ceiling=9; *:architecture=dtc"))
                .withMessageStartingWith("billing: constraint pooled would not hold")
                .withNoCause();
        assertThat(List.of(orders, billing)).map(Pool::architecture).containsOnly(HSHA);
        assertThat(desk.standing(orders).ceiling()).isEqualTo(32);
        assertThat(store.written).isEmpty();
        assertThat(lastEvent()).contains("refusal", "by operator", "constraint pooled");
    }

    @Test
    void onlyTheEndOfAScriptHasToHold() {
        desk.define(POOLED);
        desk.apply("*:architecture=dtc; billing:architecture=lf");

        assertThat(List.of(orders, billing)).map(Pool::architecture).containsExactly(DTC, LF);
    }

    @Test
    void aPolicyMeetsTheSameConstraintsAndItsRefusalIsReportedOnce() {
        desk.define(POOLED);
        long before = desk.events.lastSequence();
        for (int i = 0; i < 3; i++) {
            assertThat(follow(billing, DTC)).isEqualTo(Reconfigurer.Outcome.REFUSED);
        }

        assertThat(billing.architecture()).isEqualTo(HSHA);
        assertThat(desk.events.since(before))
                .singleElement()
                .extracting(Event::line)
                .asString()
                .contains("refusal of DTC by safca-a", "pooled");
        assertThat(follow(billing, ELASTIC)).isEqualTo(Reconfigurer.Outcome.FOLLOWED);
        assertThat(desk.reconfigurer.veto(billing)).isNull();
    }

    private Reconfigurer.Outcome follow(Pool pool, Architecture architecture) {
        return desk.reconfigurer.follow(pool, desk.standing(pool), Plan.of(architecture), "safca-a");
    }

    @Test
    void aLaterPoolThatWouldBreakAConstraintStaysAsItWasBuilt() {
        desk.define("constraints: {c: 'pool.name != \"late\" || pool.architecture == \"HSHA\"'}");
        desk.apply("*:architecture=dtc");
        Pool late = desk.pools.open("late");

        assertThat(late.architecture()).isEqualTo(HSHA);
        assertThat(desk.reconfigurer.veto(late)).contains("constraint c");
        desk.define("domains: {other: [orders]}");
        assertThat(desk.reconfigurer.blueprint().domain("other"))
                .as("it blocks no other change")
                .isNotNull();
    }

    @Test
    void aConstraintThatDoesNotHoldCannotBeAddedAndOneThatFailsRefuses() {
        desk.apply("billing:architecture=dtc");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.define(POOLED))
                .withMessageContaining("billing: constraint pooled");

        desk.define("constraints: {odd: '100 / (int(pool.ceiling) - 9) != 0'}");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.apply("orders:ceiling=9"))
                .withMessageContaining("constraint odd cannot be evaluated");
    }

    @Test
    void aDryRunAnswersAsTheRealOneWouldAndLeavesNoTrace() {
        desk.define(POOLED);
        long events = desk.events.lastSequence();
        String script = "orders:architecture=dtc; *:ceiling=9";
        String foretold = desk.transactions.dryRun(Script.parse(script));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.transactions.dryRun(Script.parse("billing:architecture=dtc")))
                .withMessageContaining("pooled");

        assertThat(orders.architecture()).isEqualTo(HSHA);
        assertThat(desk.events.lastSequence()).isEqualTo(events);
        assertThat(desk.apply(script)).isEqualTo(foretold);
    }

    @Test
    void undoGoesBackOneCommitAtATimeInPoolsThatCameLaterToo() {
        Pool guarded = desk.pools.open("guarded", Kind.GUARDED);
        desk.apply("orders:ceiling=10");
        desk.apply("ord*:ceiling=20");
        desk.apply("orders:ceiling=30; *:architecture=lf; guarded:policy=tcc");
        Pool late = desk.pools.open("late");

        assertThat(undo()).contains("orders: ceiling 30 -> 20");
        assertThat(List.of(orders, billing, late)).map(Pool::architecture).containsOnly(HSHA);
        assertThat(desk.standing(guarded).managed()).isFalse();
        assertThat(undo()).isEqualTo("orders: ceiling 20 -> 10");
        assertThat(undo()).isEqualTo("orders: ceiling 10 -> 8x");
        assertThatIllegalArgumentException().isThrownBy(this::undo).withMessageContaining("nothing to undo");
    }

    private String undo() {
        return desk.transactions.undo(Author.OPERATOR);
    }

    @Test
    void defaultAndResetHandASettingBackToTheConfiguration() {
        desk.apply("*:ceiling=10; *:policy=tcc");
        desk.transactions.configure(Desk.configuration("ceiling=50"), "");
        assertThat(desk.standing(orders).ceiling()).isEqualTo(10);

        assertThat(desk.apply("orders:ceiling=default")).isEqualTo("orders: ceiling 10 -> 50");
        assertThat(desk.standing(billing).ceiling()).isEqualTo(10);
        desk.transactions.reset(Author.OPERATOR);
        assertThat(desk.standing(billing).settings())
                .isEqualTo(Desk.configuration("ceiling=50").pools());
    }

    @Test
    void aSkippedPoolDoesNotGetTheChangeLater() {
        Pool guarded = desk.pools.open("guarded", Kind.GUARDED);
        desk.apply("*:architecture=lf");
        desk.apply("guarded:mode=manage");

        assertThat(guarded.architecture()).isEqualTo(HSHA);
    }

    @Test
    void sizeDoublesThePresentSizeUpToTheCeiling() {
        assertThat(Stream.of("2x", "2x", "3x", "2x", "0.5x", "4").map(size -> desk.apply("orders:size=" + size)))
                .containsExactly(
                        "orders: size 4 -> 8",
                        "orders: size 8 -> 16",
                        "orders: size 16 -> 32",
                        "orders: size is 32 already",
                        "orders: size 32 -> 16",
                        "orders: size 16 -> 4");
        for (String size : List.of("3", "33")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> desk.apply("orders:size=" + size))
                    .withMessageContaining("size-fits");
        }
        desk.apply("orders:size=40; orders:ceiling=40");
        assertThat(orders.standingLoan()).isEqualTo(36);
        desk.transactions.setMode(Mode.OBSERVE, Author.OPERATOR);
        assertThat(orders.standingLoan()).isZero();
    }

    @Test
    void aFullDiskRefusesAChangeButNotTheKillSwitch() {
        desk.apply("orders:architecture=dtc");
        desk.define("constraints: {forever: 'pool.name != \"orders\" || pool.architecture == \"DTC\"'}");
        store.full = true;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.apply("orders:ceiling=9"))
                .withMessageContaining("cannot be saved: No space left");
        assertThat(desk.standing(orders).ceiling()).isEqualTo(32);
        desk.transactions.setMode(Mode.OFF, Author.OPERATOR);
        assertThat(orders.architecture()).isEqualTo(HSHA);
        Woven.await().untilAsserted(() -> assertThat(lastEvent()).contains("may not outlast a restart"));
    }

    @Test
    void aStuckDiskHoldsUpNeitherTheKillSwitchNorANewPoolNorAPolicy() throws InterruptedException {
        store.stuck.drainPermits();
        Thread writer = new Thread(() -> desk.apply("*:architecture=lf"));
        writer.start();
        Woven.await().until(store.stuck::hasQueuedThreads);

        Pool late = desk.pools.open("late");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.transactions.applyUnlessBusy(Script.parse("orders:size=2x"), RULE))
                .withMessageContaining("does not wait");
        assertThat(follow(orders, DTC)).isEqualTo(Reconfigurer.Outcome.FOLLOWED);
        desk.transactions.setMode(Mode.OFF, Author.OPERATOR);
        assertThat(orders.architecture()).isEqualTo(HSHA);
        store.stuck.release(100);
        writer.join();
        assertThat(orders.architecture())
                .as("the commit that was under way does not undo it")
                .isEqualTo(HSHA);
        desk.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
        assertThat(List.of(orders, late)).map(Pool::architecture).containsOnly(LF);
    }

    @Test
    void noConstraintKeepsAPoolInTheAgentsHands() {
        desk.define("constraints: {c: 'pool.name != \"late\"'}");
        Pool late = desk.pools.open("late");

        assertThatIllegalArgumentException().isThrownBy(() -> desk.apply("late:ceiling=9"));
        desk.apply("late:mode=off");
        assertThat(desk.standing(late).managed()).isFalse();
    }

    @Test
    void theLowerOfTheKillSwitchAndALaterFileWins() {
        desk.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
        desk.transactions.configure(Desk.configuration("mode=observe"), "");
        assertThat(desk.reconfigurer.mode()).isEqualTo(Mode.OBSERVE);

        desk.transactions.setMode(Mode.OFF, Author.OPERATOR);
        desk.transactions.configure(Desk.configuration(""), "");
        assertThat(desk.reconfigurer.mode()).isEqualTo(Mode.OFF);
    }

    @Test
    void aRuleIsNotJournalledSaysNothingWhenIdleAndYieldsToAnOperatorsPin() {
        for (int i = 0; i < 3; i++) {
            desk.transactions.apply(Script.parse("orders:architecture=elastic"), RULE);
        }
        assertThat(desk.events.since(0))
                .singleElement()
                .extracting(Event::line)
                .asString()
                .contains("by rule r", "why: on sample");
        assertThat(store.written).isEmpty();

        desk.apply("orders:architecture=lf");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.transactions.apply(Script.parse("orders:architecture=elastic"), RULE))
                .withMessageContaining("operator-first");
        desk.apply("orders:architecture=none");
        desk.transactions.apply(Script.parse("orders:architecture=elastic"), RULE);
        assertThat(orders.architecture()).isEqualTo(ELASTIC);
    }

    @Test
    void aRuleThatAgreesWithAnOperatorsPinDoesNotTakeItOver() {
        desk.apply("orders:architecture=dtc");
        desk.transactions.apply(Script.parse("orders:architecture=dtc; orders:size=2x"), RULE);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.transactions.apply(Script.parse("orders:architecture=lf"), RULE))
                .withMessageContaining("operator-first");
    }

    @Test
    void aSkippedPoolKeepsWhatTheSameGlobGaveItBefore() {
        desk.apply("*:architecture=dtc");
        desk.apply("billing:mode=observe");
        assertThat(desk.apply("*:architecture=lf")).contains("skipped: billing");
        desk.apply("billing:mode=manage");

        assertThat(List.of(orders, billing)).map(Pool::architecture).containsExactly(LF, DTC);
    }

    @Test
    void aSwitchThatTheFileHasCaughtUpWithDoesNotComeBack() {
        List<Mode> modes = new ArrayList<>();
        for (String step : List.of("mode=observe", "switch", "mode=manage", "mode=observe", "mode=manage")) {
            if (step.equals("switch")) {
                desk.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
            } else {
                desk.transactions.configure(Desk.configuration(step), "");
            }
            modes.add(desk.reconfigurer.mode());
        }

        assertThat(modes).map(Mode::toString).containsExactly("observe", "manage", "manage", "observe", "manage");
    }

    @Test
    void aStoredSwitchDoesNotLetAnAgentWithABadOptionManageButALiveOneDoes() {
        desk.transactions.configure(
                Options.read("budget=lots", new Properties(), Map.of(), jar -> {})
                        .configuration(),
                "");
        desk.transactions.restore(List.of(new Amendment.ModeSwitch(Mode.MANAGE, Mode.OBSERVE, false)), true);
        assertThat(desk.reconfigurer.mode()).isEqualTo(Mode.OBSERVE);

        desk.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
        assertThat(desk.reconfigurer.mode()).isEqualTo(Mode.MANAGE);
    }

    @Test
    void aReloadReportsAnExcludeThatHasGone() {
        desk.transactions.configure(Desk.configuration("exclude=billing"), "");

        assertThat(desk.transactions.configure(Desk.configuration(""), "")).contains("exclude billing -> none");
    }

    @Test
    void aRuleMayReadOnlyAProbeThatIsThere() {
        desk.define("probes: {connections: [cpu]}");
        desk.define(
                "rules: [{name: r, on: gc, log: x, if: 'probes.connections > 9 || has(probes.later) && probes.later > 1'}]");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.define("rules: [{name: r, on: gc, log: x, if: probes.conections > 9}]"))
                .withMessageContaining("did you mean connections?");
    }

    @Test
    void concurrentScriptsHaveASerialOutcome() {
        IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; i < 100; i++) {
                                int ceiling = 10 + 100 * writer + i;
                                desk.apply("orders:ceiling=" + ceiling + "; billing:ceiling=" + ceiling);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        List<Event> events = desk.events.since(0);
        assertThat(events).hasSize(800);
        for (int i = 0; i < events.size(); i += 2) {
            assertThat(List.of(events.get(i).from(), events.get(i + 1).from()))
                    .containsOnly(i == 0 ? "8x" : events.get(i - 1).to());
            assertThat(events.get(i + 1).to()).isEqualTo(events.get(i).to());
        }
    }

    @Test
    void anAuthorsWordsStayOneLine() {
        desk.transactions.apply(Script.parse("orders:ceiling=9"), Author.operator("ops\nINFO", "ticket \u001b[2J"));

        assertThat(lastEvent()).contains("by operator ops?INFO").endsWith("why: ticket ?[2J");
    }

    private String lastEvent() {
        return desk.events.since(desk.events.lastSequence() - 1).get(0).line();
    }
}
