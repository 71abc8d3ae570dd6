package io.safca.benchmarks.scoreboard.trial;

import org.jspecify.annotations.Nullable;

/**
 * How the tasks of a run's scored part fared.
 *
 * @param p99Millis of the time from planned arrival to finish, over the tasks that were not rejected. A task that was
 *     unfinished at the cutoff counts with its age then, so a figure above the deadline may be a lower bound. Null if
 *     every task was rejected.
 */
public record Score(
        int offered, int inTime, int rejected, @Nullable Double p99Millis) {
    /** The share of offered tasks that finished in time. */
    public double share() {
        return offered == 0 ? 0 : (double) inTime / offered;
    }
}
