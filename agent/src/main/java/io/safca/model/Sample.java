package io.safca.model;

import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import java.util.List;

/**
 * One look at a pool: all that a policy knows of the world, its clock included. Looks come at uneven times, and not at
 * all while a pool is idle.
 *
 * @param elapsed the time since the previous sample, to which {@code counts} and {@code finished} belong
 * @param late whether the sampler itself was held up, as by a GC pause, which makes every task look slow
 * @param finished the tasks that ended, in no order: all of them at ordinary rates, a sample at very high ones
 */
public record Sample(
        long now,
        long elapsed,
        boolean late,
        Counts counts,
        Workers workers,
        Queue queue,
        List<Running> running,
        List<Finished> finished,
        Cpu cpu,
        SlowEndpoints slowEndpoints) {

    /** For a pool with no slow endpoint. */
    public Sample(
            long now,
            long elapsed,
            boolean late,
            Counts counts,
            Workers workers,
            Queue queue,
            List<Running> running,
            List<Finished> finished,
            Cpu cpu) {
        this(now, elapsed, late, counts, workers, queue, running, finished, cpu, SlowEndpoints.NONE);
    }

    /** Whether some task found no worker. */
    public boolean workWaits() {
        return queue.length() > 0 || counts.rejected() > 0;
    }

    public boolean idle() {
        return counts.submitted() == 0
                && counts.completed() == 0
                && running.isEmpty()
                && workers.ownThreads == 0
                && queue.length() == 0
                && slowEndpoints.running() + slowEndpoints.held() == 0;
    }

    /** How many completed tasks each of {@link #finished} stands for. */
    public double weight() {
        return finished.isEmpty() ? 0 : Math.max(1, (double) counts.completed() / finished.size());
    }

    /**
     * The pool's threads.
     *
     * @param size how many the application gave it. A standing loan counts here and among the residents, as if the pool had
     *     been built larger.
     * @param ownThreads the running tasks that each have a thread of their own, and are known only by their number
     */
    public record Workers(int size, int ceiling, int residents, int borrowed, int ownThreads) {
        public Workers(int size, int ceiling, int residents, int borrowed) {
            this(size, ceiling, residents, borrowed, 0);
        }
    }

    /**
     * The pool's queue.
     *
     * @param capacity {@link #UNBOUNDED}, or 0 for a hand-off queue
     * @param oldestWait how long its head has waited
     */
    public record Queue(int length, int capacity, long oldestWait) {
        public static final int UNBOUNDED = Integer.MAX_VALUE;
    }

    /**
     * The requests of the pool's slow endpoints. The workers of held ones are no part of the rest of a sample.
     *
     * @param held of all its endpoints
     * @param stalled whether the worst of them has ended no request since it turned slow
     * @param why the numbers of the worst, as a clause
     */
    public record SlowEndpoints(int running, int held, boolean stalled, String why) {
        public static final SlowEndpoints NONE = new SlowEndpoints(0, 0, false, "");
    }

    /**
     * A task in progress.
     *
     * @param limited whether it is a request that runs within a slow endpoint's limit. It is replaced, and is no evidence, like a stuck task.
     */
    public record Running(long startedAt, Blocked blocked, boolean limited) {
        public Running(long startedAt, Blocked blocked) {
            this(startedAt, blocked, false);
        }
    }

    /** What is known of why a running task does not end. */
    public enum Blocked {
        UNKNOWN,
        /** It waits for a lock that another thread holds. */
        ON_LOCK,
        /** It waits in or behind a lock cycle. */
        DEADLOCKED,
        /** It waits for the future of a task in the pool's own queue. */
        ON_OWN_TASK;

        public boolean proven() {
            return this == DEADLOCKED || this == ON_OWN_TASK;
        }
    }

    /** A task that ended, and the pool's architecture as it did. See {@link Running} for {@code limited}. */
    public record Finished(long at, long waited, long ran, boolean failed, Architecture architecture, boolean limited) {
        public Finished(long at, long waited, long ran, boolean failed, Architecture architecture) {
            this(at, waited, ran, failed, architecture, false);
        }

        public Finished(long at, long waited, long ran, boolean failed) {
            this(at, waited, ran, failed, Architecture.HSHA);
        }

        public long startedAt() {
            return at - ran;
        }
    }

    /**
     * Use of the processors.
     *
     * @param cores how many the JVM may use, which under a quota can be a fraction; 0 when this runtime cannot measure a thread's CPU time
     * @param workerNanos CPU time that the pool's workers used since the previous sample
     * @param processCores how many cores the whole process has lately kept busy
     */
    public record Cpu(double cores, long workerNanos, double processCores) {
        public static final Cpu UNKNOWN = new Cpu(0, 0, 0);
    }
}
