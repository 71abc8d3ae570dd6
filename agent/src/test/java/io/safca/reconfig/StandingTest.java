package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Author;
import io.safca.model.Kind;
import io.safca.model.Mode;
import io.safca.pool.Pool;
import io.safca.pool.Shape;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which pools are managed, and what a learned limit depends on. */
class StandingTest {
    @Test
    void withNoOptionsOnlyARequestPoolIsManaged() {
        Desk desk = new Desk("");
        Standing ordinary = desk.standing(desk.pools.open("mail", Kind.ORDINARY));

        assertThat(desk.standing(desk.pools.open("http", Kind.REQUEST)).managed())
                .isTrue();
        assertThat(ordinary.managed()).isFalse();
        assertThat(ordinary.breaksDeadlocks()).isTrue();
        assertThat(desk.standing(desk.pools.open("kafka", Kind.GUARDED)).breaksDeadlocks())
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
        Desk desk = new Desk(options);
        Pool mail = desk.pools.open("mail", Kind.ORDINARY);
        if (script != null) {
            desk.apply(script);
        }

        assertThat(desk.standing(mail).managed()).isEqualTo(managed);
        assertThat(Remedy.toInclude(mail, desk.standing(mail)) == null).isEqualTo(managed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exclude=mail", "mode=observe", "mode=off"})
    void notEvenADeadlockGetsAThreadWhereTheOperatorSaysNo(String options) {
        Desk desk = new Desk(options);

        assertThat(desk.standing(desk.pools.open("mail", Kind.ORDINARY)).breaksDeadlocks())
                .isFalse();
    }

    @Test
    void aLearnedLimitHoldsUntilItIsLiftedOrTheSizeIsAnother() {
        Desk desk = new Desk("");
        Pool http = desk.pools.open("http");

        desk.transactions.learnLimit(http, 6);
        assertThat(desk.standing(http).learnedLimit()).isEqualTo(6);
        Shape larger = new Shape(9, 9, 10, Shape.Reach.ROUTED, Kind.REQUEST, "");
        assertThat(Standing.of(desk.reconfigurer.resolved(http), Mode.MANAGE, larger, false)
                        .learnedLimit())
                .isZero();

        assertThat(desk.transactions.liftLimit("http", Author.OPERATOR))
                .isEqualTo("http: a learned limit of 6 threads is lifted");
        assertThat(desk.standing(http).learnedLimit()).isZero();
        assertThat(desk.transactions.liftLimit("http", Author.OPERATOR)).isEqualTo("http has no learned limit");

        desk.transactions.undo(Author.OPERATOR);
        assertThat(desk.standing(http).learnedLimit()).isEqualTo(6);
    }
}
