package io.safca.benchmarks.scoreboard.workload;

import io.safca.demo.load.Arrival;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Every task of a run, drawn from the seed before the run begins, so that all contenders get the same ones. A calm
 * start, the row's scored phases and a calm tail follow each other. Times are nanoseconds from the start of the run.
 */
public final class TaskPlan {
    private static final int MOST_TASKS = 10_000_000;

    /** A task's planned arrival, and its run time when nothing slows it. */
    public record Task(long arrival, long runTime) {}

    private TaskPlan() {}

    public static long scoredFrom(LoadScale scale) {
        return scale.beatNanos() * 3 / 2;
    }

    public static long scoredUntil(ScoreboardRow row, LoadScale scale) {
        return scoredFrom(scale)
                + row.scoredPhases(scale, 1).stream()
                        .mapToLong(phase -> phase.length().toNanos())
                        .sum();
    }

    /** The moment after which no scored task can finish in time. */
    public static long cutoff(ScoreboardRow row, LoadScale scale) {
        return scoredUntil(row, scale) + scale.deadlineNanos();
    }

    /** How long calm load follows the row {@code overload}. */
    public static long recoveryNanos(LoadScale scale) {
        return scale.beatNanos();
    }

    /** Draws the tasks, in order of arrival. A longer tail only adds tasks at the end. */
    public static List<Task> draw(ScoreboardRow row, LoadScale scale, int cores, long seed, long tailNanos) {
        requireFeasible(row, scale, cores, tailNanos);
        // A stream of its own, so that a task's run time does not follow from the gap before it.
        Random runTimes = new Random(new SplittableRandom(seed).nextLong());
        List<Task> tasks = new ArrayList<>();
        for (Arrival arrival : ArrivalSchedule.poisson(phases(row, scale, cores, tailNanos), seed, MOST_TASKS)
                .arrivals()) {
            tasks.add(new Task(arrival.nanos(), Math.round(scale.runNanos() * row.drawRunTime(runTimes))));
        }
        return tasks;
    }

    /** Refuses a run whose tasks would not fit in memory. */
    public static void requireFeasible(ScoreboardRow row, LoadScale scale, int cores, long tailNanos) {
        if (ArrivalSchedule.expectedRequests(phases(row, scale, cores, tailNanos)) > MOST_TASKS) {
            throw new IllegalArgumentException(row + " with " + scale + " would offer over " + MOST_TASKS + " tasks");
        }
    }

    private static List<LoadPhase> phases(ScoreboardRow row, LoadScale scale, int cores, long tailNanos) {
        double capacity = 1e9 * (row == ScoreboardRow.CPU ? cores : scale.size()) / scale.runNanos();
        List<LoadPhase> phases = new ArrayList<>(row.scoredPhases(scale, capacity));
        phases.add(0, ScoreboardRow.calm(scoredFrom(scale), capacity));
        if (tailNanos > 0) {
            phases.add(ScoreboardRow.calm(tailNanos, capacity));
        }
        return phases;
    }
}
