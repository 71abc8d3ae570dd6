package io.safca.console.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.predict.Predictor;
import io.safca.console.predict.ProgressLine;
import io.safca.console.record.PoolHistory;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pool of 50 threads, whose calm load is 100 tasks a second of 100 ms. */
class AdviceTest {
    private static final long FOR_EVER = 1_000_000;

    @ParameterizedTest
    @CsvSource({"1000, 15", "1000, 60", "22000, 15", "22000, 60"})
    void afterASlowPartnerTheSizeCarriesTheSameLoad(long runTimesOfMillis, int seconds) {
        UnaryOperator<SteppedPool> incident =
                pool -> pool.run(30, 100, 100).run(seconds, 100, 3000).run(30, 100, 100);
        SteppedPool observed = new SteppedPool("ORDINARY", 50);
        observed.runTimesOfMillis = runTimesOfMillis;

        PoolAdvice advice = only(advise(incident.apply(observed).history()));

        int threads = advice.threads();
        assertThat(Integer.parseInt(advice.settings().get("size"))).isGreaterThan(threads);
        assertThat(threads).isBetween(300, 380);
        assertThat(incident.apply(new SteppedPool("ORDINARY", threads)).longestWait())
                .isZero();
    }

    @Test
    void aShortBurstIsNotAveragedWithTheCalmAroundIt() {
        Advice advice =
                advise(calm("ORDINARY").run(4, 1500, 100).run(30, 100, 100).history());

        int threads = only(advice).threads();
        int ceiling = (int) Math.ceil(1.5 * threads);
        assertThat(threads).isBetween(150, 180);
        assertThat(advice.commands("4242"))
                .containsExactly(
                        "safca mode 4242 manage", "safca set 4242 'orders:mode=manage;orders:ceiling=" + ceiling + "'");
        assertThat(advice.configuration())
                .containsExactly(
                        "mode: manage", "pools:", "  - {match: \"orders\", mode: manage, ceiling: " + ceiling + "}");
    }

    @Test
    void aRequestPoolWithinItsCeilingNeedsOnlyTheMode() {
        Advice advice = advise(calm("REQUEST").run(10, 1000, 100).history());

        assertThat(advice.commands("http://h/a b")).containsExactly("safca mode 'http://h/a b' manage");
    }

    @Test
    void eachDependencyGetsItsShareOfTheExtraLoad() {
        PoolHistory pool = calm("ORDINARY").run(30, 100, 2000).history();

        Advice advice =
                advise(pool, waiting(Wait.Kind.HOST, "partner:443", 40), waiting(Wait.Kind.HOST, "db:5432", 10));

        assertThat(only(advice).reasons())
                .anyMatch(line ->
                        line.matches(".*partner:443 would have about 1[6-9]\\d calls at once, where it had 40."))
                .anyMatch(line -> line.matches(".*db:5432 would have about 4\\d calls at once, where it had 10."));
    }

    @Test
    void aHangGetsNoNumberWhetherOrNotItEnded() {
        assertNoNumber(calm("ORDINARY").run(17, 100, FOR_EVER).history(), "did not finish");
        assertNoNumber(calm("ORDINARY").run(17, 100, 17_000).run(30, 100, 100).history(), "did not finish");
    }

    @Test
    void workersThatGetStuckOneByOneGetNoNumber() {
        SteppedPool pool = calm("ORDINARY").run(47, 100, task -> task % 100 == 0 ? FOR_EVER : 100);

        assertNoNumber(pool.run(30, 100, 100).history(), "did not finish");
    }

    @Test
    void callersThatWaitHideTheirLoad() {
        SteppedPool pool = calm("ORDINARY");
        pool.callers = 120;

        assertNoNumber(pool.run(30, 5000, 100).history(), "its callers wait");
    }

    @Test
    void aBurstWithinOneLongSampleIsSizedFromItsIncidentUnlessTasksSlowed() {
        PoolHistory fine = calm("ORDINARY").run(4, 1500, 100).run(40, 100, 100).history();
        PoolHistory coarse = thinned(fine, 0, 14, 44);

        assertThat(only(advise(coarse, load(1500, 0.1))).threads()).isBetween(150, 180);
        assertThat(only(advise(coarse, load(1500, 0.5))).threads()).isNull();
        assertNoNumber(coarse, "too coarse");
    }

    @Test
    void longSamplesSizeALastingSlowdownButNotTheDrainAfterAShortOne() {
        SteppedPool lasting = calm("ORDINARY");
        lasting.runTimesOfMillis = 15_000;
        lasting.run(65, 100, 3000);
        SteppedPool brief = calm("ORDINARY").run(20, 400, 1000).run(70, 400, 100);

        assertThat(only(advise(thinned(lasting.history(), 0, 15, 30, 45, 60, 75)))
                        .threads())
                .isBetween(300, 380);
        assertNoNumber(thinned(brief.history(), 0, 30, 45, 60, 75, 90), "too coarse");
    }

    @ParameterizedTest
    @CsvSource({
        "CPU_BOUND, OTHER, short of CPU",
        "SATURATED, CPU, short of CPU",
        "SATURATED, LOCK, the same lock",
        "SATURATED, CONNECTION_POOL, the same connections"
    })
    void whereThreadsAreNoCureNoneAreAdvised(String verdict, Wait.Kind cause, String why) {
        for (String kind : List.of("ORDINARY", "REQUEST")) {
            SteppedPool pool = calm(kind);
            pool.verdictOfOverload = verdict;

            Advice advice = advise(pool.run(10, 1000, 100).history(), waiting(cause, "it", 50));

            assertThat(only(advice).threads()).isNull();
            assertThat(only(advice).headline()).startsWith("Keep 50 threads").contains(why);
            assertThat(advice.commands("1"))
                    .isEqualTo(
                            kind.equals("REQUEST")
                                    ? List.of("safca mode 1 manage", "safca set 1 'orders:deadline=1s'")
                                    : List.of());
        }
    }

    @Test
    void aGuardedPoolIsSizedButNotIncluded() {
        Advice advice = advise(calm("GUARDED").run(10, 1000, 100).history());

        assertThat(only(advice).reasons()).last().asString().contains("looks deliberate");
        assertThat(advice.turnOn()).isFalse();
    }

    @Test
    void aCalmRunGivesNoReasonToTurnItOn() {
        Advice advice = advise(calm("REQUEST").history());

        assertThat(advice.summary()).startsWith("No pool was short of threads");
        assertThat(advice.commands("1")).isEmpty();
    }

    @Test
    void aFewTasksSupportNoSize() {
        assertNoNumber(new SteppedPool("ORDINARY", 50).run(10, 2, 100).history(), "A size needs 30 that finish");
    }

    @Test
    void aNameThatAShellWouldReadIsInNoLineToPaste() {
        PoolHistory pool = calm("ORDINARY").run(10, 1000, 100).history();

        Advice advice = advise(new PoolHistory("a';echo *", pool.samples()));

        assertThat(advice.commands("1")).containsExactly("safca mode 1 manage");
        assertThat(advice.configuration()).containsExactly("mode: manage");
    }

    private static SteppedPool calm(String kind) {
        return new SteppedPool(kind, 50).run(10, 100, 100);
    }

    private static void assertNoNumber(PoolHistory pool, String why) {
        PoolAdvice advice = only(advise(pool));
        assertThat(advice.threads()).as(advice.reasons().toString()).isNull();
        assertThat(advice.reasons()).anyMatch(reason -> reason.contains(why));
    }

    private static Wait waiting(Wait.Kind kind, String target, int workers) {
        return new Wait(kind, "", "Orders.find", target, workers, false);
    }

    private static Advice advise(PoolHistory pool, Wait... waits) {
        return advise(pool, load(0, 0), waits);
    }

    private static PoolHistory thinned(PoolHistory pool, int... seconds) {
        return new PoolHistory(
                pool.name(), IntStream.of(seconds).mapToObj(pool.samples()::get).toList());
    }

    private static Incident.Load load(double peakRate, double meanRunSeconds) {
        return new Incident.Load(50, 100, peakRate, 0.1, meanRunSeconds, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    private static Advice advise(PoolHistory pool, Incident.Load load, Wait... waits) {
        Incident incident = new Incident(
                "1",
                "orders",
                Incident.State.ENDED,
                0,
                FOR_EVER,
                Verdict.SATURATED,
                List.of(),
                List.of(waits),
                load,
                List.of());
        Predictor predictor = new Predictor(1, OptionalInt.of(20_000), new ProgressLine(line -> {}, () -> 0));
        return Advice.of(List.of(pool), List.of(incident), null, predictor);
    }

    private static PoolAdvice only(Advice advice) {
        return advice.pools().get(0);
    }
}
