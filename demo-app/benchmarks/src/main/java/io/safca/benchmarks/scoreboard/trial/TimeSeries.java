package io.safca.benchmarks.scoreboard.trial;

import java.util.List;

/**
 * A run from its start, one value for each step. Tasks count in the step of their planned arrival, to the end of the
 * scored part. Threads are counted at the start of each step, to the end of the run.
 *
 * @param borrowed empty without the agent
 */
public record TimeSeries(List<Integer> offered, List<Integer> inTime, List<Integer> threads, List<Integer> borrowed) {
    public static final long STEP_NANOS = 100_000_000;

    /** The number of steps that begin before this time. */
    public static int steps(long nanos) {
        return (int) ((nanos + STEP_NANOS - 1) / STEP_NANOS);
    }
}
