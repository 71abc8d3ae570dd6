package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.endpoint.AdmissionRules;
import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.RemedyText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which pools are managed, and what a learned limit depends on. */
class EffectiveSettingsTest {
    @Test
    void withNoOptionsOnlyARequestPoolIsManaged() {
        ReconfigFixture fixture = new ReconfigFixture("");
        EffectiveSettings ordinary = fixture.effective(fixture.pools.open("mail", Kind.ORDINARY));

        assertThat(fixture.effective(fixture.pools.open("http", Kind.REQUEST)).managed())
                .isTrue();
        assertThat(ordinary.managed()).isFalse();
        assertThat(ordinary.breaksDeadlocks()).isTrue();
        assertThat(fixture.effective(fixture.pools.open("kafka", Kind.GUARDED)).breaksDeadlocks())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "include=mail, , true",
        "architecture=lf, , true",
        "policy=tcc, , true",
        "ceiling=2x, , false",
        "'', mail:mode=manage, true",
        "'', mail:ceiling=6, true",
        "'', *:architecture=elastic, true",
        "'', *:size=2x, true",
        "'', *:ceiling=6, false",
        "'', *:mode=manage, false"
    })
    void anOrdinaryPoolIsManagedOnceAnOperatorAsks(String options, String script, boolean managed) {
        ReconfigFixture fixture = new ReconfigFixture(options);
        Pool mail = fixture.pools.open("mail", Kind.ORDINARY);
        if (script != null) {
            fixture.apply(script);
        }

        assertThat(fixture.effective(mail).managed()).isEqualTo(managed);
        assertThat(RemedyText.toInclude(mail, fixture.effective(mail), Verdict.SATURATED) == null)
                .isEqualTo(managed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exclude=mail", "mode=observe", "mode=off"})
    void notEvenADeadlockGetsAThreadWhereTheOperatorSaysNo(String options) {
        ReconfigFixture fixture = new ReconfigFixture(options);

        assertThat(fixture.effective(fixture.pools.open("mail", Kind.ORDINARY)).breaksDeadlocks())
                .isFalse();
    }

    @Test
    void aDeadlineHoldsNoRequestOnAForkJoinPoolThatCouldNotReplaceTheWorker() {
        ReconfigFixture fixture = new ReconfigFixture("deadline=1s");
        var resolved = fixture.reconfigurer.resolved(fixture.pools.open("grpc"));
        PoolShape forkJoin = new PoolShape(4, 4, 10, PoolShape.Reach.STARTS_ONLY, Kind.GUARDED, "");

        assertThat(EffectiveSettings.of(resolved, Mode.MANAGE, forkJoin, false).admissionRules(forkJoin, false))
                .isEqualTo(AdmissionRules.NONE);
    }

    @Test
    void aLearnedLimitHoldsUntilItIsLiftedOrTheSizeIsAnother() {
        ReconfigFixture fixture = new ReconfigFixture("");
        Pool http = fixture.pools.open("http");

        fixture.transactions.learnedLimits().learn(http, 6);
        assertThat(fixture.effective(http).learnedLimit()).isEqualTo(6);
        PoolShape larger = new PoolShape(9, 9, 10, PoolShape.Reach.ROUTED, Kind.REQUEST, "");
        assertThat(EffectiveSettings.of(fixture.reconfigurer.resolved(http), Mode.MANAGE, larger, false)
                        .learnedLimit())
                .isZero();

        assertThat(fixture.transactions.learnedLimits().lift("http", Author.OPERATOR))
                .isEqualTo("http: a learned limit of 6 threads is lifted");
        assertThat(fixture.effective(http).learnedLimit()).isZero();
        assertThat(fixture.transactions.learnedLimits().lift("http", Author.OPERATOR))
                .isEqualTo("http has no learned limit");

        fixture.transactions.undo(Author.OPERATOR);
        assertThat(fixture.effective(http).learnedLimit()).isEqualTo(6);
    }
}
