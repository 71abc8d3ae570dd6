package io.safca.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final long EPOCH = 1_700_000_000_000L;

    private final History history = new History();
    private long now = 10 * Nanos.SECOND;

    @Test
    void twoDaysOfWorkKeepADayInFewPointsThatMeetAndGrowCoarser() {
        work("web", 2 * 86_400, 10, 5, Verdict.HEALTHY);

        List<HistoryPoint> points = points("web");
        assertThat(points).hasSizeBetween(600, 620);
        assertThat(epochNow() - points.get(0).time()).isBetween(86_400_000L, 87_400_000L);
        for (int i = 1; i < points.size(); i++) {
            HistoryPoint point = points.get(i);
            long age = epochNow() - point.time();
            assertThat(point.time()).isEqualTo(Points.end(points.get(i - 1)));
            assertThat(point.millis()).isLessThanOrEqualTo(age <= 300_000 ? 1000 : age <= 3_600_000 ? 15_000 : 900_000);
            assertThat(point.submitted()).isEqualTo(point.millis() / 100);
        }
    }

    @Test
    void aShortBurstKeepsItsPeakAndItsVerdictOnceItIsMerged() {
        work("web", 10, 100, 10, Verdict.HEALTHY);
        work("web", 1, 1000, 30, Verdict.SATURATED);
        work("web", 1, 0, 0, Verdict.HEALTHY);
        now += 4000 * Nanos.SECOND;
        work("web", 2, 1, 10, Verdict.HEALTHY);

        HistoryPoint merged = points("web").get(0);
        assertThat(merged.submitted()).isEqualTo(2000);
        assertThat(merged.peakArrivalRate()).isEqualTo(1000);
        assertThat(merged.verdict()).isEqualTo("SATURATED");
        assertThat(merged.runMeanMillis()).isCloseTo(20, within(1e-6));
        assertThat(merged.runDeviationMillis()).isCloseTo(10, within(1e-6));
        assertThat(merged.responseP99Millis()).isCloseTo(31, within(0.3));
    }

    @Test
    void theTasksOfAPausedJvmAreSpreadOverThePause() {
        work("web", 3, 100, 10, Verdict.HEALTHY);
        now += 7 * Nanos.SECOND;
        work("web", 1, 800, 10, Verdict.HEALTHY);

        assertThat(points("web")).last().extracting(HistoryPoint::millis).isEqualTo(8000L);
        assertThat(points("web"))
                .last()
                .extracting(HistoryPoint::peakArrivalRate)
                .isEqualTo(100.0);
    }

    @Test
    void theTimeBetweenAPoolAndTheNextOfItsNameIsAGap() {
        work("web", 3, 100, 10, Verdict.HEALTHY);
        history.interrupt("web");
        now += 60 * Nanos.SECOND;
        long since = epochNow();
        work("web", 3, 100, 10, Verdict.HEALTHY);

        assertThat(history.of("web", since - 50_000, now, epochNow()))
                .isNotEmpty()
                .allSatisfy(point -> assertThat(point.time()).isGreaterThanOrEqualTo(since));
    }

    @Test
    void theLastTaskOfAPoolThatFallsIdleIsShown() {
        record("batch", Kind.ORDINARY, 1, 10, false, Verdict.HEALTHY);
        now += 5 * Nanos.SECOND;

        assertThat(points("batch"))
                .singleElement()
                .extracting(HistoryPoint::completed)
                .isEqualTo(1L);
    }

    @Test
    void amongThousandsOfPoolsIdleOnesHaveNoHistoryAndThoseThatMatterKeepTheirs() {
        record("idle", Kind.ORDINARY, 0, 0, false, Verdict.IDLE);
        assertThat(history.pools()).isEmpty();
        work("steady", 5, 100, 10, Verdict.HEALTHY);
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 10_000; i++) {
                now += 3 * Nanos.MILLI;
                record("pool-" + i, Kind.ORDINARY, 1, 10, false, Verdict.HEALTHY);
            }
            record("sick", Kind.ORDINARY, 1, 10, true, Verdict.FAULTY);
            record("web", Kind.REQUEST, 1, 10, true, Verdict.HEALTHY);
        }

        assertThat(history.pools())
                .hasSize(History.MOST_POOLS)
                .startsWith("steady")
                .contains("sick", "web");
    }

    private void work(String pool, int seconds, int rate, long runMillis, Verdict verdict) {
        for (int i = 0; i < seconds; i++) {
            now += Nanos.SECOND;
            record(pool, Kind.ORDINARY, rate, runMillis, rate > 0, verdict);
        }
    }

    private void record(String pool, Kind kind, int tasks, long runMillis, boolean running, Verdict verdict) {
        Sample sample = new Sample(
                now,
                Nanos.SECOND,
                false,
                new Counts(tasks, tasks, 0, 0),
                new Sample.Workers(4, 8, 4, 0),
                new Sample.Queue(0, 10, 0),
                running ? List.of(new Sample.Running(now, Sample.Blocked.UNKNOWN)) : List.of(),
                tasks == 0 ? List.of() : List.of(new Sample.Finished(now, Nanos.MILLI, runMillis * Nanos.MILLI, false)),
                Sample.Cpu.UNKNOWN);
        history.record(pool, kind, sample, () -> Gauges.NONE, verdict, Architecture.HSHA);
    }

    private List<HistoryPoint> points(String pool) {
        return history.of(pool, 0, now, epochNow());
    }

    private long epochNow() {
        return EPOCH + now / Nanos.MILLI;
    }
}
