package io.safca.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Kind;
import io.safca.reconfig.ReconfigFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the log says of a deadline that a pool cannot follow. */
class InclusionAdviceTest extends ReportFixture {
    private final InclusionAdvice inclusion = new InclusionAdvice(events);

    @Test
    void aLateTaskInAnOrdinaryPoolIsReportedOnce() {
        lookTwice("deadline=1s", Kind.ORDINARY, 1001);

        assertThat(logged())
                .singleElement()
                .asString()
                .contains("deadline=1s has no effect", "an ordinary pool", "include=mail, or run now: safca set");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deadline=1s              | ORDINARY | 999
            deadline=1s              | REQUEST  | 1001
            deadline=1s              | SERIAL   | 1001
            deadline=1s              | GUARDED  | 1001
            deadline=1s,include=mail | ORDINARY | 1001
            deadline=1s,exclude=mail | ORDINARY | 1001
            deadline=1s,mode=observe | ORDINARY | 1001
            deadline=none            | ORDINARY | 1001
            """)
    void nothingIsSaidWhereNothingIsLost(String options, Kind kind, long waitedMillis) {
        lookTwice(options, kind, waitedMillis);

        assertThat(logged()).isEmpty();
    }

    @Test
    void theRemedyLetsAPoolFollowItsDeadlineWithNoMoreThreads() {
        var fixture = new ReconfigFixture("deadline=1s");
        Pool pool = fixture.pools.open("mail", Kind.GUARDED);

        fixture.apply("mail:mode=manage; mail:ceiling=1x");

        assertThat(fixture.effective(pool).managed()).isTrue();
        assertThat(fixture.effective(pool).ceiling()).isEqualTo(pool.shape().size());
    }

    private void lookTwice(String options, Kind kind, long waitedMillis) {
        var fixture = new ReconfigFixture(options);
        Pool pool = fixture.pools.open("mail", kind);
        for (int look = 0; look < 2; look++) {
            inclusion.consider(
                    pool,
                    fixture.effective(pool),
                    sample(waitedMillis * Nanos.MILLI),
                    advice(Decision.quiet(Plan.HSHA)));
        }
    }
}
