package io.safca.reconfig;

import static io.safca.protocol.settings.Architecture.DTC;
import static io.safca.protocol.settings.Architecture.ELASTIC;
import static io.safca.protocol.settings.Architecture.HSHA;
import static io.safca.protocol.settings.Architecture.LF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.model.Event;
import io.safca.model.Plan;
import io.safca.pool.IdlePools;
import io.safca.pool.Pool;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Threshold;
import io.safca.protocol.state.Kind;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReconfigurerTest {
    private final ReconfigFixture fixture = new ReconfigFixture("include=kafka*;partner,exclude=partner");
    private final EventLog events = fixture.events;
    private final Reconfigurer reconfigurer = fixture.reconfigurer;
    private final IdlePools pools = fixture.pools;
    private final Pool orders = pools.open("orders");
    private final Pool journal = pools.open("journal", Kind.SERIAL);
    private final Pool throttled = pools.open("throttled", Kind.GUARDED);
    private final Pool partner = pools.open("partner");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ordrs:ceiling=9           | no pool matches "ordrs"; there are journal, orders, partner, throttled
            journal:architecture=dtc  | journal cannot be DTC: it is serial
            orders:tcc-add=50         | orders: tcc-gain=14 would not share
            partner:mode=manage       | partner cannot be managed: the exclude option names it
            """)
    void aScriptWithOneRefusedStatementChangesNothing(String refused, String complaint) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> apply("orders:architecture=lf; throttled:policy=tcc; " + refused))
                .withMessageContaining(complaint);

        assertThat(orders.architecture()).isEqualTo(HSHA);
        assertThat(reconfigurer.effective(orders).settings()).isEqualTo(PoolSettings.DEFAULT);
        assertThat(events.since(0)).isEmpty();
        assertThat(reconfigurer.effective(reopen(throttled)).settings()).isEqualTo(PoolSettings.DEFAULT);
    }

    @Test
    void aScriptMayPassThroughThresholdsThatDoNotFit() {
        assertThat(apply("orders:tcc-add=50; orders:tcc-gain=31; orders:tcc-cut=65")
                        .lines())
                .containsExactly("orders: tcc-add 25 -> 50", "orders: tcc-gain 14 -> 31", "orders: tcc-cut 39 -> 65");
        assertThat(reconfigurer.effective(orders).settings().thresholds().get(Threshold.TCC_ADD))
                .isEqualTo(50);
    }

    @Test
    void eachStatementReportsItsOwnStep() {
        assertThat(apply("orders:ceiling=10; orders:ceiling=20").lines())
                .containsExactly("orders: ceiling 8x -> 10", "orders: ceiling 10 -> 20");
    }

    @Test
    void aStatementThatChangesNothingSaysSoAndIsNoEvent() {
        assertThat(apply("orders:architecture=none; orders:policy=auto").lines())
                .containsExactly("orders is not pinned", "orders: policy is auto already");
        assertThat(events.since(0)).isEmpty();
    }

    @Test
    void aPolicyThatCannotActSaysWhy() {
        assertThat(apply("journal:policy=tcc")).contains("only watched, because it is serial");
    }

    @Test
    void aWildcardSkipsThePoolsThatCannotFollowAndSaysWhy() {
        assertThat(apply("*:architecture=lf").lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("orders: architecture HSHA -> LF"),
                        line -> assertThat(line).startsWith("skipped: journal").contains("serial"),
                        line -> assertThat(line).startsWith("skipped: partner").contains("exclude"),
                        line -> assertThat(line)
                                .startsWith("skipped: throttled")
                                .contains("guarded"));
        assertThat(List.of(orders, journal, partner, throttled))
                .map(Pool::architecture)
                .containsExactly(LF, HSHA, HSHA, HSHA);
    }

    @Test
    void includeAddsGuardedPoolsAndTakesNoneAway() {
        assertThat(managed(pools.open("kafka-producer", Kind.GUARDED))).isTrue();
        assertThat(managed(pools.open("kafka-log", Kind.SERIAL))).isFalse();
        assertThat(managed(orders)).isTrue();
        assertThat(managed(throttled)).isFalse();
    }

    @Test
    void excludeBeatsIncludeAndOperatorsAndCoversNumberedNames() {
        apply("*:mode=manage; partner:policy=tcc");

        for (Pool pool : List.of(partner, pools.open("partner"))) {
            assertThat(managed(pool)).isFalse();
            assertThat(reconfigurer.effective(pool).settings().mode()).isEqualTo(Mode.OBSERVE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"architecture=dtc", "policy=auto", "mode=manage"})
    void namingAGuardedPoolIncludesItForGood(String setting) {
        apply("*:" + setting);
        assertThat(managed(throttled)).isFalse();

        assertThat(apply("throttled:" + setting)).contains("included from now on");
        apply("throttled:architecture=none");
        assertThat(managed(throttled)).isTrue();
        assertThat(managed(reopen(throttled))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"architecture=hsha", "architecture=none", "ceiling=50"})
    void aSettingThatAsksForNoThreadLeavesTheGuard(String setting) {
        apply("throttled:" + setting);

        assertThat(managed(throttled)).isFalse();
    }

    @Test
    void architectureNoneResumes() {
        apply("orders:architecture=dtc");

        assertThat(apply("orders:architecture=none"))
                .isEqualTo("orders: architecture DTC -> HSHA, resumed; policy auto decides");
        assertThat(reconfigurer.effective(orders).pin()).isNull();
    }

    @Test
    void changesHoldForLaterPoolsInTheOrderInWhichTheyWereMade() {
        apply("orders:ceiling=10; ord*:ceiling=20; ord*:architecture=lf; orders:ceiling=30");

        Pool next = reopen(orders);
        assertThat(next.architecture()).isEqualTo(LF);
        assertThat(reconfigurer.effective(next).ceiling()).isEqualTo(30);
        assertThat(reconfigurer.effective(pools.open("ordinals")).ceiling()).isEqualTo(20);
    }

    @Test
    void aSiteCanBeSwitchedBetweenTwoOfItsPools() {
        orders.end();
        reconfigurer.forget(orders);

        fixture.listed.add(orders);
        apply("orders:architecture=dtc");
        assertThat(pools.open("orders").architecture()).isEqualTo(DTC);
    }

    @Test
    void aPinLastsUntilItsInstant() {
        Pin pin = Pin.lasting(LF, 600);
        fixture.pin("orders", pin);

        reconfigurer.expirePin(orders, pin.until() - 1);
        assertThat(orders.architecture()).isEqualTo(LF);
        reconfigurer.expirePin(orders, pin.until());
        assertThat(orders.architecture()).isEqualTo(HSHA);
    }

    @Test
    void aPolicyCannotOverwriteWhatAnOperatorDidWhileItThought() {
        EffectiveSettings seen = reconfigurer.effective(orders);
        apply("orders:architecture=lf");

        assertThat(reconfigurer.follow(orders, seen, Plan.of(ELASTIC), 8, "auto"))
                .isEqualTo(Reconfigurer.Outcome.STALE);
        assertThat(orders.architecture()).isEqualTo(LF);
    }

    @Test
    void aFaultLeavesThePoolInHshaAndIsReportedOnce() {
        apply("orders:architecture=dtc");
        long before = events.lastSequence();
        reconfigurer.faulted(orders, DTC, new IllegalStateException("first"));
        reconfigurer.faulted(orders, HSHA, new IllegalStateException("second"));
        reconfigurer.follow(orders, reconfigurer.effective(orders), Plan.of(ELASTIC), 8, "auto");

        assertThat(orders.architecture()).isEqualTo(HSHA);
        assertThat(events.since(before))
                .map(Event::line)
                .singleElement()
                .asString()
                .contains("DTC -> HSHA", "for a minute", "first");
        apply("orders:architecture=lf");
        assertThat(orders.architecture()).as("an operator ends the minute").isEqualTo(LF);
    }

    @Test
    void theLogKeepsTheLatestThousandEvents() {
        for (int i = 1; i <= 1005; i++) {
            events.add("orders", "auto", "threads", i, i + 1, "test");
        }

        assertThat(events.since(0))
                .hasSize(1000)
                .first()
                .extracting(Event::sequence)
                .isEqualTo(6L);
        assertThat(events.since(1003)).map(Event::sequence).containsExactly(1004L, 1005L);
    }

    private String apply(String script) {
        return fixture.apply(script);
    }

    private boolean managed(Pool pool) {
        return reconfigurer.effective(pool).managed();
    }

    private Pool reopen(Pool pool) {
        pool.end();
        reconfigurer.forget(pool);
        return pools.open(pool.name().stem(), pool.shape().kind());
    }
}
