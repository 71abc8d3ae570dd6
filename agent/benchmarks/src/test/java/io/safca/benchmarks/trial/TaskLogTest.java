package io.safca.benchmarks.trial;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.benchmarks.load.Schedule;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskLogTest {
    private static final long MS = 1_000_000;

    private final TaskLog ledger = new TaskLog(
            IntStream.of(50, 100, 150, 200, 250, 300)
                    .mapToObj(at -> new Schedule.Task(at * MS, 20 * MS))
                    .toList(),
            200 * MS);

    @Test
    void lateRejectedAndUnfinishedTasksDoNotScore() {
        ledger.finished(0, 70 * MS);
        ledger.finished(1, 300 * MS);
        ledger.finished(2, 351 * MS);
        ledger.rejected(3);
        ledger.finished(5, 320 * MS);

        assertThat(ledger.score(100 * MS, 300 * MS)).isEqualTo(new Score(4, 1, 1, 250.0));
        assertThat(ledger.series(300 * MS, List.of(), List.of()))
                .isEqualTo(new Series(List.of(1, 2, 2), List.of(1, 1, 0), List.of(), List.of()));
    }

    @Test
    void aLongerRunDoesNotChangeTheScore() {
        Score atCutoff = ledger.score(100 * MS, 150 * MS);
        ledger.finished(1, 9000 * MS);

        assertThat(ledger.score(100 * MS, 150 * MS)).isEqualTo(atCutoff);
    }

    @Test
    void thereIsNoPercentileWhenAllWereRejected() {
        ledger.rejected(1);

        assertThat(ledger.score(100 * MS, 150 * MS)).isEqualTo(new Score(1, 0, 1, null));
    }

    @Test
    void onlyWorkThatArrivedAfterAHangEndsIt() {
        ledger.finished(1, 130 * MS);
        ledger.rejected(2);
        assertThat(ledger.millisToServeAfter(120 * MS)).isNull();

        ledger.finished(3, 400 * MS);
        ledger.finished(4, 290 * MS);
        assertThat(ledger.millisToServeAfter(120 * MS)).isEqualTo(170.0);
    }
}
