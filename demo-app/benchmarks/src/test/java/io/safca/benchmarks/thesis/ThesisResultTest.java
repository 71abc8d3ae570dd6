package io.safca.benchmarks.thesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase.PhaseKind;
import io.safca.demo.load.Request;
import io.safca.demo.load.RequestOutcome;
import io.safca.demo.load.Trace;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThesisResultTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 10})
    void theFiguresAreTheThesissAtAnySpeed(int speed) {
        var setup = new ThesisSetup(speed, 1, 1);

        ThesisResult result = served(Variant.DTC, setup, due -> due);

        assertThat(result.intervals().get(0).number()).isEqualTo(1);
        assertThat(sent(result, PhaseKind.WARMUP)).isEmpty();
        assertThat(sent(result, PhaseKind.CALM)).hasSizeBetween(25, 35).allMatch(n -> n > 190 && n < 310);
        assertThat(sent(result, PhaseKind.BURST)).hasSizeBetween(10, 20).allMatch(n -> n > 880 && n < 1120);
        assertThat(result.meanMillis(result.trace().during(PhaseKind.BURST))).isCloseTo(1000, withinPercentage(0.1));
    }

    @Test
    void recoveryRunsFromTheLastAnswerToTheNextStart() {
        var setup = new ThesisSetup(10, 1, 1);
        long interval = setup.interval().toNanos();
        long lastStart = 8 * interval;
        long restart = lastStart + setup.serviceTime().toNanos() + 3 * interval / 2;

        ThesisResult result = served(Variant.SAFCA_R, setup, due -> due < lastStart ? due : Math.max(due, restart));

        assertThat(result.recoveryIntervals().orElseThrow()).isCloseTo(1.5, within(0.03));
    }

    @Test
    void theReportNamesTheRunsInWhichTheGeneratorFellBehind() {
        var setup = new ThesisSetup(10, 1, 1);
        long service = setup.serviceTime().toNanos();

        String summary = ThesisReport.summary(
                setup,
                List.of(
                        served(Variant.HSHA_DEADLOCK, setup, due -> due + service / 20),
                        served(Variant.SAFCA_R, setup, due -> due + service / 5)));

        assertThat(summary).contains("This machine did not keep up with safca-r.");
    }

    private static List<Integer> sent(ThesisResult result, PhaseKind kind) {
        return result.intervals().stream()
                .filter(interval -> interval.phase() == kind)
                .map(interval -> interval.statistics().sent())
                .toList();
    }

    /** The result if every request is sent at {@code start} of the time it was due, and served one service time later. */
    private static ThesisResult served(Variant variant, ThesisSetup setup, LongUnaryOperator start) {
        ArrivalSchedule schedule = setup.schedule(variant.trouble);
        List<Request> requests = schedule.arrivals().stream()
                .map(arrival -> new Request(
                        arrival,
                        start.applyAsLong(arrival.nanos()),
                        RequestOutcome.SERVED,
                        start.applyAsLong(arrival.nanos()) + setup.serviceTime().toNanos(),
                        false))
                .toList();
        return new ThesisResult(variant, setup, new Trace(schedule, requests));
    }
}
