package io.safca.console.advice;

import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedSample;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntToLongFunction;

/** A fixed pool with an unbounded queue and even arrivals, stepped by the millisecond, and the samples that an agent would take of it. */
final class SteppedPool {
    private final String kind;
    private final int size;
    private final List<RecordedSample> samples = new ArrayList<>();
    private final ArrayDeque<Long> queue = new ArrayDeque<>();
    private final PriorityQueue<Task> running = new PriorityQueue<>((a, b) -> Long.compare(a.ends, b.ends));
    private final List<Task> finished = new ArrayList<>();
    private long now;
    private long submitted;
    private int started;
    private long longestWait;

    /** A recording has the run times of the last 15 to 30 s, and the agent's history those of each second. */
    long runTimesOfMillis = 1000;

    String verdictOfOverload = "SATURATED";

    /** No task comes while this many are in the pool, as when each caller waits for its answer. */
    int callers = Integer.MAX_VALUE;

    private record Task(long ends, long ran) {}

    SteppedPool(String kind, int size) {
        this.kind = kind;
        this.size = size;
        sample();
    }

    SteppedPool run(int seconds, int perSecond, long runMillis) {
        return run(seconds, perSecond, task -> runMillis);
    }

    SteppedPool run(int seconds, int perSecond, IntToLongFunction runMillis) {
        for (long step = 0; step < 1000L * seconds; step++) {
            now++;
            while (!running.isEmpty() && running.element().ends <= now) {
                finished.add(running.remove());
            }
            long due = (step + 1) * perSecond / 1000 - step * perSecond / 1000;
            for (; due > 0 && queue.size() + running.size() < callers; due--) {
                queue.add(now);
                submitted++;
            }
            while (!queue.isEmpty() && running.size() < size) {
                longestWait = Math.max(longestWait, now - queue.remove());
                long run = runMillis.applyAsLong(started++);
                running.add(new Task(now + run, run));
            }
            if (now % 1000 == 0) {
                sample();
            }
        }
        return this;
    }

    long longestWait() {
        return longestWait;
    }

    PoolHistory history() {
        return new PoolHistory("orders", samples);
    }

    private void sample() {
        long[] runs = finished.stream()
                .filter(task -> task.ends > now - runTimesOfMillis)
                .mapToLong(Task::ran)
                .toArray();
        double mean = Arrays.stream(runs).average().orElse(0);
        double variance = Arrays.stream(runs)
                .mapToDouble(run -> (run - mean) * (run - mean))
                .average()
                .orElse(0);
        String verdict = queue.isEmpty() ? "HEALTHY" : verdictOfOverload;
        samples.add(new RecordedSample(
                now,
                kind,
                "HSHA",
                verdict,
                false,
                size,
                8 * size,
                Integer.MAX_VALUE,
                submitted,
                finished.size(),
                0,
                size,
                running.size(),
                0,
                queue.size(),
                0,
                mean,
                Math.sqrt(variance),
                mean,
                mean));
    }
}
