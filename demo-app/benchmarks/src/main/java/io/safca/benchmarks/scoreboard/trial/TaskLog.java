package io.safca.benchmarks.scoreboard.trial;

import io.safca.benchmarks.scoreboard.workload.TaskPlan;
import io.safca.demo.figures.Percentiles;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What became of each task of a run, and the figures that follow. Latency counts from the planned arrival. */
final class TaskLog {
    private static final long UNFINISHED = Long.MAX_VALUE;
    private static final long REJECTED = Long.MAX_VALUE - 1;

    private final List<TaskPlan.Task> tasks;
    private final long deadline;
    private final AtomicLongArray finishes;
    private final AtomicIntegerArray answers;

    TaskLog(List<TaskPlan.Task> tasks, long deadline) {
        this.tasks = tasks;
        this.deadline = deadline;
        long[] unfinished = new long[tasks.size()];
        Arrays.fill(unfinished, UNFINISHED);
        this.finishes = new AtomicLongArray(unfinished);
        this.answers = new AtomicIntegerArray(tasks.size());
    }

    void finished(int task, long time) {
        finishes.set(task, time);
        answers.incrementAndGet(task);
    }

    void rejected(int task) {
        finished(task, REJECTED);
    }

    /** The tasks that have not finished or been rejected, and those that have more than once. */
    int notAnsweredOnce() {
        return (int) IntStream.range(0, tasks.size())
                .filter(task -> answers.get(task) != 1)
                .count();
    }

    /** The time from a moment to the arrival of the last task that was not in time, or zero if that came before. */
    double millisToLastMissAfter(long moment) {
        return arriving(moment, Long.MAX_VALUE)
                        .filter(task -> !inTime(task))
                        .mapToLong(task -> arrival(task) - moment)
                        .reduce(0, Math::max)
                / 1e6;
    }

    /** Scores the tasks planned for this span, including any that a starved generator never got to offer. */
    Score score(long from, long until) {
        long cutoff = until + deadline;
        double[] latencies = arriving(from, until)
                .filter(task -> finishes.get(task) != REJECTED)
                .mapToDouble(task -> (Math.min(finishes.get(task), cutoff) - arrival(task)) / 1e6)
                .toArray();
        int offered = (int) arriving(from, until).count();
        int inTime = (int) arriving(from, until).filter(this::inTime).count();
        Double p99 = latencies.length == 0 ? null : Percentiles.interpolated(latencies, 99);
        return new Score(offered, inTime, offered - latencies.length, p99);
    }

    /** The time from a moment until a task that arrived after it had finished, or null if none has. */
    @Nullable
    Double millisToServeAfter(long moment) {
        long first =
                arriving(moment, Long.MAX_VALUE).mapToLong(finishes::get).min().orElse(UNFINISHED);
        return first >= REJECTED ? null : (first - moment) / 1e6;
    }

    TimeSeries series(long until, List<Integer> threads, List<Integer> borrowed) {
        return new TimeSeries(
                perStep(arriving(0, until), until),
                perStep(arriving(0, until).filter(this::inTime), until),
                threads,
                borrowed);
    }

    private List<Integer> perStep(IntStream counted, long until) {
        int[] counts = new int[TimeSeries.steps(until)];
        counted.forEach(task -> counts[(int) (arrival(task) / TimeSeries.STEP_NANOS)]++);
        return Arrays.stream(counts).boxed().toList();
    }

    private IntStream arriving(long from, long until) {
        return IntStream.range(0, tasks.size()).filter(task -> arrival(task) >= from && arrival(task) < until);
    }

    private boolean inTime(int task) {
        return finishes.get(task) - arrival(task) <= deadline;
    }

    private long arrival(int task) {
        return tasks.get(task).arrival();
    }
}
