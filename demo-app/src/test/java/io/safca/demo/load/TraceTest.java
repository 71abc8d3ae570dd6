package io.safca.demo.load;

import static io.safca.demo.load.LoadPhase.PhaseKind.BURST;
import static io.safca.demo.load.LoadPhase.PhaseKind.CALM;
import static io.safca.demo.load.RequestOutcome.DROPPED;
import static io.safca.demo.load.RequestOutcome.SERVED;
import static io.safca.demo.load.RequestOutcome.UNANSWERED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TraceTest {
    private static final long MILLI = 1_000_000;
    private static final List<LoadPhase> PHASES =
            List.of(new LoadPhase(CALM, ofSeconds(1), 1), new LoadPhase(BURST, ofSeconds(2), 1));

    @Test
    void responseTimeCountsFromThePlannedArrival() {
        Trace trace = trace(new Request(new Arrival(100 * MILLI, 0), 400 * MILLI, SERVED, 450 * MILLI, false));

        assertThat(trace.during(CALM).meanMillis()).isCloseTo(350, withinPercentage(0.1));
        assertThat(trace.sendLagP99Millis()).isCloseTo(300, withinPercentage(0.1));
    }

    @Test
    void percentilesAndMean() {
        RequestSummary statistics = RequestSummary.of(IntStream.rangeClosed(1, 100)
                .mapToObj(i -> request(0, SERVED, i * i))
                .toList());

        assertThat(statistics.p50Millis()).isCloseTo(2_500, withinPercentage(0.1));
        assertThat(statistics.p99Millis()).isCloseTo(9_801, withinPercentage(0.1));
        assertThat(statistics.meanMillis()).isCloseTo(3_383.5, withinPercentage(0.1));
    }

    @Test
    void lostRequestsCountAsLostAndNotAsFast() {
        RequestSummary burst = trace(
                        request(0, SERVED, 5),
                        request(1000, SERVED, 1500),
                        request(1100, DROPPED, 1101),
                        request(1200, DROPPED, 1201),
                        request(1300, UNANSWERED, 0))
                .during(BURST);

        assertThat(List.of(burst.sent(), burst.served(), burst.dropped(), burst.unanswered()))
                .containsExactly(4, 1, 2, 1);
        assertThat(burst.lostPercent()).isEqualTo(75);
        assertThat(burst.meanMillis()).isCloseTo(500, withinPercentage(0.1));
    }

    @Test
    void aRequestBelongsToTheIntervalInWhichItWasDue() {
        List<RequestSummary> intervals =
                trace(request(999, SERVED, 1500), request(2000, SERVED, 3500)).perInterval(ofSeconds(1));

        assertThat(intervals).extracting(RequestSummary::served).containsExactly(1, 0, 1);
        assertThat(intervals.get(1).meanMillis()).isNaN();
    }

    @Test
    void dropsDoNotEndASilence() {
        Trace trace = trace(
                request(0, SERVED, 100),
                request(50, SERVED, 2900),
                request(60, SERVED, 200),
                request(1000, DROPPED, 1001));

        assertThat(trace.longestSilence()).contains(ofMillis(2700));
    }

    @Test
    void aSilenceThatNeverEndsHasNoLength() {
        assertThat(trace(request(0, SERVED, 100), request(50, SERVED, 200), request(1000, UNANSWERED, 0))
                        .longestSilence())
                .isEmpty();
    }

    @Test
    void onlyTheFirstAnswerToAKnownRequestCounts() throws InterruptedException {
        var recorder = new AnswerLog(trace(request(0, SERVED, 0), request(1, SERVED, 0), request(2, SERVED, 0))
                .schedule());
        recorder.answered(0, SERVED, 7);
        recorder.answered(0, DROPPED, 0);
        recorder.answered(1, SERVED, 7);
        recorder.answered(3, SERVED, 8);
        recorder.answered(-1, SERVED, 9);

        List<Request> requests = recorder.finish(0, Duration.ZERO).requests();

        assertThat(requests).extracting(Request::outcome).containsExactly(SERVED, SERVED, UNANSWERED);
        assertThat(requests).extracting(Request::newThread).containsExactly(true, false, false);
    }

    private static Request request(long dueMillis, RequestOutcome outcome, int answeredMillis) {
        var arrival = new Arrival(dueMillis * MILLI, dueMillis < 1000 ? 0 : 1);
        return new Request(arrival, arrival.nanos(), outcome, answeredMillis * MILLI, false);
    }

    private static Trace trace(Request... requests) {
        return new Trace(
                new ArrivalSchedule(
                        PHASES, Stream.of(requests).map(Request::arrival).toList()),
                List.of(requests));
    }
}
