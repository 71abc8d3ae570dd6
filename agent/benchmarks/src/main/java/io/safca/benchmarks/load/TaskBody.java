package io.safca.benchmarks.load;

import java.io.IOException;

/** What a row's tasks do. */
public interface TaskBody {
    /** Does one task, which takes {@code runTime} nanoseconds unless something slows it. */
    void perform(long runTime);

    static TaskBody of(Row row, LoadScale shape, RunClock clock) throws IOException {
        long from = Schedule.scoredFrom(shape);
        long third = (Schedule.scoredUntil(row, shape) - from) / 3;
        return switch (row) {
            case BURST, BACKLOG -> clock::sleep;
            case NOISY -> SocketReads.open(clock);
            case CPU -> new Computation(clock, Schedule.cutoff(row, shape), shape.runNanos());
            case THRASH -> new Thrashing(clock, shape.size(), 0, Long.MAX_VALUE);
            case CONNECTIONS -> new Connections(clock, shape.size());
            case HANG -> new Hang(clock, shape.size(), from + shape.beatNanos() / 2);
            case SHIFTING -> new Thrashing(clock, shape.size(), from + third, from + 2 * third);
        };
    }
}
