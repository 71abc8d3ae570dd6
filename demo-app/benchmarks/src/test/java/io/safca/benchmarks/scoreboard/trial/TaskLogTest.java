package io.safca.benchmarks.scoreboard.trial;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.benchmarks.scoreboard.workload.TaskPlan;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskLogTest {
    private static final long MS = 1_000_000;

    private final TaskLog taskLog = new TaskLog(
            IntStream.of(50, 100, 150, 200, 250, 300)
                    .mapToObj(at -> new TaskPlan.Task(at * MS, 20 * MS))
                    .toList(),
            200 * MS);

    @Test
    void lateRejectedAndUnfinishedTasksDoNotScore() {
        taskLog.finished(0, 70 * MS);
        taskLog.finished(1, 300 * MS);
        taskLog.finished(2, 351 * MS);
        taskLog.rejected(3);
        taskLog.finished(5, 320 * MS);

        assertThat(taskLog.score(100 * MS, 300 * MS)).isEqualTo(new Score(4, 1, 1, 250.0));
        assertThat(taskLog.series(300 * MS, List.of(), List.of()))
                .isEqualTo(new TimeSeries(List.of(1, 2, 2), List.of(1, 1, 0), List.of(), List.of()));
    }

    @Test
    void aLongerRunDoesNotChangeTheScore() {
        Score atCutoff = taskLog.score(100 * MS, 150 * MS);
        taskLog.finished(1, 9000 * MS);

        assertThat(taskLog.score(100 * MS, 150 * MS)).isEqualTo(atCutoff);
    }

    @Test
    void thereIsNoPercentileWhenAllWereRejected() {
        taskLog.rejected(1);

        assertThat(taskLog.score(100 * MS, 150 * MS)).isEqualTo(new Score(1, 0, 1, null));
    }

    @Test
    void aRejectionIsAnAnswerAndASecondAnswerIsAFault() {
        taskLog.finished(0, 70 * MS);
        taskLog.rejected(1);
        taskLog.finished(2, 170 * MS);
        assertThat(taskLog.notAnsweredOnce()).isEqualTo(3);

        taskLog.finished(2, 180 * MS);
        assertThat(taskLog.notAnsweredOnce()).isEqualTo(4);
    }

    @Test
    void serviceIsBackAfterTheLastTaskThatMissed() {
        taskLog.rejected(3);
        taskLog.finished(4, 451 * MS);
        taskLog.finished(5, 320 * MS);

        assertThat(taskLog.millisToLastMissAfter(120 * MS)).isEqualTo(130.0);
        assertThat(taskLog.millisToLastMissAfter(260 * MS)).isZero();
    }

    @Test
    void onlyWorkThatArrivedAfterAHangEndsIt() {
        taskLog.finished(1, 130 * MS);
        taskLog.rejected(2);
        assertThat(taskLog.millisToServeAfter(120 * MS)).isNull();

        taskLog.finished(3, 400 * MS);
        taskLog.finished(4, 290 * MS);
        assertThat(taskLog.millisToServeAfter(120 * MS)).isEqualTo(170.0);
    }
}
