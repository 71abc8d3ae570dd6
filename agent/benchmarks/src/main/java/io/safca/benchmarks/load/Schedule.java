package io.safca.benchmarks.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Every task of a run, drawn from the seed before the run begins, so that all contenders get the same ones. A calm
 * start, the row's scored phases and a calm tail follow each other. Times are nanoseconds from the start of the run.
 */
public final class Schedule {
    private static final int MOST_TASKS = 10_000_000;

    /** A task's planned arrival, and its run time when nothing slows it. */
    public record Task(long arrival, long runTime) {}

    private Schedule() {}

    public static long scoredFrom(LoadScale shape) {
        return shape.beatNanos() * 3 / 2;
    }

    public static long scoredUntil(Row row, LoadScale shape) {
        return scoredFrom(shape)
                + row.scoredPhases(shape).stream().mapToLong(Phase::nanos).sum();
    }

    /** The moment after which no scored task can finish in time. */
    public static long cutoff(Row row, LoadScale shape) {
        return scoredUntil(row, shape) + shape.deadlineNanos();
    }

    /** Draws the tasks, in order of arrival. A longer tail only adds tasks at the end. */
    public static List<Task> draw(Row row, LoadScale shape, int cores, long seed, long tailNanos) {
        requireFeasible(row, shape, cores, tailNanos);
        double capacity = capacity(row, shape, cores);
        Random random = new Random(seed);
        List<Task> tasks = new ArrayList<>();
        long start = 0;
        for (Phase phase : phases(row, shape, tailNanos)) {
            double meanGap = 1 / (capacity * phase.demand());
            long end = start + phase.nanos();
            for (double at = start + meanGap * random.nextExponential();
                    at < end;
                    at += meanGap * random.nextExponential()) {
                tasks.add(new Task((long) at, Math.round(shape.runNanos() * row.drawRunTime(random))));
            }
            start = end;
        }
        return tasks;
    }

    /** Refuses a run whose tasks would not fit in memory. */
    public static void requireFeasible(Row row, LoadScale shape, int cores, long tailNanos) {
        double demand = phases(row, shape, tailNanos).stream()
                .mapToDouble(phase -> phase.nanos() * phase.demand())
                .sum();
        if (demand * capacity(row, shape, cores) > MOST_TASKS) {
            throw new IllegalArgumentException(row + " with " + shape + " would offer over " + MOST_TASKS + " tasks");
        }
    }

    private static List<Phase> phases(Row row, LoadScale shape, long tailNanos) {
        List<Phase> phases = new ArrayList<>(row.scoredPhases(shape));
        phases.add(0, new Phase(scoredFrom(shape), Row.CALM));
        phases.add(new Phase(tailNanos, Row.CALM));
        return phases;
    }

    /** The tasks that the fixed pool can finish in a nanosecond. */
    private static double capacity(Row row, LoadScale shape, int cores) {
        return (double) (row == Row.CPU ? cores : shape.size()) / shape.runNanos();
    }
}
