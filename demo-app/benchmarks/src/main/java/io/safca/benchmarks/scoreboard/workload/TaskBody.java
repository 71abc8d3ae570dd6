package io.safca.benchmarks.scoreboard.workload;

import java.io.IOException;

/** What a row's tasks do. */
public interface TaskBody {
    /** Does one task, which takes {@code runTime} nanoseconds unless something slows it. */
    void perform(long runTime);

    static TaskBody of(ScoreboardRow row, LoadScale scale, RunClock clock) throws IOException {
        long from = TaskPlan.scoredFrom(scale);
        long third = (TaskPlan.scoredUntil(row, scale) - from) / 3;
        return switch (row) {
            case BURST, BACKLOG -> clock::sleep;
            case NOISY -> SocketReads.open(clock);
            case CPU -> new Computation(clock, TaskPlan.cutoff(row, scale), scale.runNanos());
            case THRASH -> new Thrashing(clock, scale.size(), 0, Long.MAX_VALUE);
            case CONNECTIONS -> new Connections(clock, scale.size());
            case HANG -> new Hang(clock, scale.size(), from + scale.beatNanos() / 2);
            case SHIFTING -> new Thrashing(clock, scale.size(), from + third, from + 2 * third);
        };
    }
}
