package io.safca.benchmarks.scoreboard.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TaskPlanTest {
    private static final long SECOND = 1_000_000_000;
    private static final LoadScale SCALE = new LoadScale(16, 20, null, 1);
    private static final double CAPACITY = 800;

    @Test
    void theSeedAloneDecidesTheScoredTasks() {
        List<TaskPlan.Task> tasks = TaskPlan.draw(ScoreboardRow.NOISY, SCALE, 2, 7, 0);

        assertThat(TaskPlan.draw(ScoreboardRow.NOISY, SCALE, 2, 7, SECOND).subList(0, tasks.size()))
                .isEqualTo(tasks);
        assertThat(TaskPlan.draw(ScoreboardRow.NOISY, SCALE, 2, 8, 0).get(0)).isNotEqualTo(tasks.get(0));
        assertThat(tasks).isSortedAccordingTo(Comparator.comparingLong(TaskPlan.Task::arrival));
    }

    @Test
    void burstsComeAtFourTimesTheCalmRate() {
        List<TaskPlan.Task> tasks = TaskPlan.draw(ScoreboardRow.BURST, SCALE, 2, 1, 2 * SECOND);

        for (double start : new double[] {0, 2.5, 5, 7.5}) {
            assertThat(rate(tasks, start, start + 1.5)).isCloseTo(0.7 * CAPACITY, withinPercentage(12));
        }
        for (double start : new double[] {1.5, 4, 6.5}) {
            assertThat(rate(tasks, start, start + 1)).isCloseTo(2.8 * CAPACITY, withinPercentage(8));
        }
    }

    @Test
    void aChosenPeakReplacesTheRowsOwnExceptOnHang() {
        LoadScale steep = new LoadScale(16, 20, 6.0, 1);

        assertThat(rate(TaskPlan.draw(ScoreboardRow.BACKLOG, steep, 2, 1, 0), 1.5, 6.5))
                .isCloseTo(6 * CAPACITY, withinPercentage(3));
        assertThat(rate(TaskPlan.draw(ScoreboardRow.HANG, steep, 2, 1, 0), 1.5, 6.5))
                .isCloseTo(0.7 * CAPACITY, withinPercentage(6));
    }

    @Test
    void computationIsOfferedByTheCoresCapacity() {
        assertThat(rate(TaskPlan.draw(ScoreboardRow.CPU, SCALE, 8, 1, 0), 1.5, 6.5))
                .isCloseTo(1.6 * 400, withinPercentage(6));
    }

    @ParameterizedTest
    @EnumSource(ScoreboardRow.class)
    void runTimesAverageTheShapes(ScoreboardRow row) {
        double mean = TaskPlan.draw(row, SCALE, 2, 1, 0).stream()
                .mapToLong(TaskPlan.Task::runTime)
                .average()
                .orElseThrow();

        assertThat(mean).isCloseTo(20e6, withinPercentage(3));
    }

    @Test
    void phasesGrowWithTheRunTimeAboveAFloor() {
        assertThat(TaskPlan.scoredUntil(ScoreboardRow.BURST, new LoadScale(16, 2, null, 1)))
                .isEqualTo(15 * SECOND / 2);
        assertThat(TaskPlan.scoredUntil(ScoreboardRow.BURST, new LoadScale(16, 2000, null, 1)))
                .isEqualTo(300 * SECOND);
        assertThat(TaskPlan.scoredUntil(ScoreboardRow.BURST, new LoadScale(16, 2000, null, 0.5)))
                .isEqualTo(150 * SECOND);
    }

    @Test
    void refusesShapesOutOfBounds() {
        assertThatThrownBy(() -> new LoadScale(16, 1, null, 1)).hasMessageContaining("2ms to 2s");
        assertThatThrownBy(() -> new LoadScale(16, 20, Double.NaN, 1)).hasMessageContaining("peak");
        assertThatThrownBy(() -> TaskPlan.draw(ScoreboardRow.BACKLOG, new LoadScale(500, 2, 6.0, 10), 2, 1, 0))
                .hasMessageContaining("would offer over");
    }

    private static double rate(List<TaskPlan.Task> tasks, double from, double until) {
        return tasks.stream()
                        .filter(task -> task.arrival() / 1e9 >= from && task.arrival() / 1e9 < until)
                        .count()
                / (until - from);
    }
}
