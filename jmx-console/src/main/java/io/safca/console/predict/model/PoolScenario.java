package io.safca.console.predict.model;

import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;

/**
 * A pool and its work.
 *
 * @param queue the queue's capacity, or {@link #UNBOUNDED}
 * @param threadStart the milliseconds that a borrowed thread takes to start
 */
public record PoolScenario(
        Workload workload,
        int threads,
        int queue,
        Architecture architecture,
        Ceiling ceiling,
        double threadStart,
        DelayModel model) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    /** The most that a net holds. A pool of unlimited size is taken to have this many. */
    public static final int MOST_THREADS = 100_000;

    /** A longer queue is too slow to fill, and is treated as having no bound. */
    private static final int LONGEST_QUEUE = 1_000_000;

    public PoolScenario withThreads(int size) {
        return new PoolScenario(workload, size, queue, architecture, ceiling, threadStart, model);
    }

    public PoolScenario withTraffic(double multiple) {
        return new PoolScenario(workload.times(multiple), threads, queue, architecture, ceiling, threadStart, model);
    }

    public PoolScenario withQueue(int capacity) {
        return new PoolScenario(workload, threads, capacity, architecture, ceiling, threadStart, model);
    }

    public PoolScenario withArchitecture(Architecture other) {
        return new PoolScenario(workload, threads, queue, other, ceiling, threadStart, model);
    }

    public PoolScenario withCeiling(Ceiling other) {
        return new PoolScenario(workload, threads, queue, architecture, other, threadStart, model);
    }

    public PoolScenario withModel(DelayModel other) {
        return new PoolScenario(workload, threads, queue, architecture, ceiling, threadStart, other);
    }

    /** A pool tells its ceiling in threads. One that is the default multiple would grow with a larger size. */
    public static Ceiling ceilingSeen(int threads, int size) {
        return threads == Ceiling.DEFAULT.threads(size) ? Ceiling.DEFAULT : new Ceiling(threads, false);
    }

    /** To a net, {@code LF} is {@code HSHA} and {@code VIRTUAL} is {@code DTC}. */
    public boolean borrows() {
        return architecture != Architecture.HSHA && architecture != Architecture.LF;
    }

    public int mostThreads() {
        return borrows() ? Math.max(threads, Math.min(MOST_THREADS, ceiling.threads(threads))) : threads;
    }

    /** The most tasks that it can finish in a second. */
    public double capacity() {
        double run = workload.runTime().mean();
        int borrowed = mostThreads() - threads;
        double borrowedRun = architecture == Architecture.ELASTIC ? run : run + threadStart;
        return 1000 * (threads / run + borrowed / borrowedRun);
    }

    boolean overloaded() {
        return workload.arrivalRate() >= capacity();
    }

    /**
     * Whether a run of that many tasks forgets how the queue began. Near full load its length is a random walk, which takes
     * about the square of its range in steps.
     */
    public boolean settlesWithin(long tasks) {
        double range = Math.min(queue, 1 / Math.abs(1 - workload.arrivalRate() / capacity()));
        return 10 * range * range <= tasks;
    }

    boolean bounded() {
        return queue <= LONGEST_QUEUE;
    }

    /** Whether the queue grows for ever, so that there is no steady state to simulate. */
    public boolean diverges() {
        return overloaded() && !bounded();
    }
}
