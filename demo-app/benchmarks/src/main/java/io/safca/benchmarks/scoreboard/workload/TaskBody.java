package io.safca.benchmarks.scoreboard.workload;

import java.io.IOException;

/** What a row's tasks do. */
public interface TaskBody {
    /** Does one task, which takes {@code runTime} nanoseconds unless something slows it. */
    void perform(long runTime);

    static TaskBody of(ScoreboardRow row, LoadScale scale, RunClock clock) throws IOException {
        long from = TaskPlan.scoredFrom(scale);
        long until = TaskPlan.scoredUntil(row, scale);
        long third = (until - from) / 3;
        return switch (row) {
            case BURST, BACKLOG -> clock::sleep;
            case NOISY -> SocketReads.open(clock);
            case CPU -> new Computation(clock, TaskPlan.cutoff(row, scale), scale.runNanos());
            case THRASH -> new Thrashing(clock, scale.size(), 0, Long.MAX_VALUE);
            case CONNECTIONS -> new Connections(clock, scale.size());
            case HANG -> new Hang(clock, scale.size(), from + scale.beatNanos() / 2);
            case SHIFTING -> new Thrashing(clock, scale.size(), from + third, from + 2 * third);
            case STUCK -> partlyStuck(clock, from, until);
            case OVERLOAD ->
                instantAfter(
                        TaskPlan.cutoff(row, scale) + TaskPlan.recoveryNanos(scale),
                        clock,
                        new Connections(clock, scale.size()));
        };
    }

    /** A run time's last bits are random, and the same for every contender, so they pick the slow tasks. */
    private static TaskBody partlyStuck(RunClock clock, long from, long until) {
        return runTime -> {
            long now = clock.now();
            clock.sleep(from <= now && now < until && runTime % 8 == 0 ? 100 * runTime : runTime);
        };
    }

    /** Once no task can be in time, a backlog need not take minutes to show whether all of it is answered. */
    private static TaskBody instantAfter(long end, RunClock clock, TaskBody body) {
        return runTime -> {
            if (clock.now() < end) {
                body.perform(runTime);
            }
        };
    }
}
