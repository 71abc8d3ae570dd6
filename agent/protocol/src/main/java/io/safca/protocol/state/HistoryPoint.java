package io.safca.protocol.state;

/**
 * What one pool did in a stretch of time. Between two points that do not meet, it had no task.
 *
 * <p>The counts are of this stretch alone. The means and the deviation are of the tasks that ended in it, and 0 if none did.
 * Percentiles cannot be averaged, so they are those of its worst second. Threads and the queue are the most that were seen.
 *
 * @param time when it began, in milliseconds since the epoch
 * @param millis how long it lasted
 * @param peakArrivalRate tasks a second, in its busiest second
 * @param oldestWaitMillis the longest that a task still in the queue had waited
 * @param verdict the worst
 * @param architecture HSHA only if the pool had no other
 */
public record HistoryPoint(
        long time,
        long millis,
        long submitted,
        long completed,
        long rejected,
        double peakArrivalRate,
        double waitMeanMillis,
        double waitP99Millis,
        double oldestWaitMillis,
        double runMeanMillis,
        double runDeviationMillis,
        double responseP99Millis,
        int size,
        int threads,
        int busyThreads,
        int borrowedThreads,
        int queueLength,
        String verdict,
        String architecture) {}
