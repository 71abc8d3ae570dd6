package io.safca.benchmarks.incidents.trial;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TallyTest {
    private static final PlannedRequest DUE_AT_500_MS =
            new PlannedRequest(ServiceEndpoint.FAST, Stage.INCIDENT, MILLISECONDS.toNanos(500));

    @Test
    void onlyA200WithinASecondOfThePlannedArrivalIsInTime() {
        Exchange prompt = answered(500, 200, 510);
        Exchange justInTime = answered(500, 200, 1500);
        Exchange justLate = answered(500, 200, 1501);
        Exchange promptButSentLate = answered(1600, 200, 1610);
        Exchange unanswered = Exchange.unanswered(DUE_AT_500_MS, DUE_AT_500_MS.dueNanos());
        Exchange refusedByTheAgent = answered(500, 503, 510);
        Exchange refusedByARival = answered(500, 429, 510);
        Exchange failed = answered(500, 502, 510);

        Tally tally = Tally.of(List.of(
                prompt,
                justInTime,
                justLate,
                promptButSentLate,
                unanswered,
                refusedByTheAgent,
                refusedByARival,
                failed));

        assertThat(tally).isEqualTo(new Tally(8, 2, 2, 1));
        assertThat(tally.shareInTime()).isEqualTo(0.25);
    }

    private static Exchange answered(long sentMillis, int status, long answeredMillis) {
        return new Exchange(
                DUE_AT_500_MS, MILLISECONDS.toNanos(sentMillis), status, MILLISECONDS.toNanos(answeredMillis));
    }
}
