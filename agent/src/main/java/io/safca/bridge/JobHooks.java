package io.safca.bridge;

import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * The calls that are woven into an executor whose workers fetch their own jobs: Jetty's and jboss-threads'. It is
 * installed as {@link Hooks} is, and under the same rules.
 */
public abstract class JobHooks {
    @SuppressWarnings("NullAway.Init")
    private static JobHooks agent;

    protected JobHooks() {}

    protected static void install(JobHooks instance) {
        agent = instance;
    }

    public static void reshaped(Object pool) {
        Hooks.reshaped(pool);
    }

    public static int workerLimit(int size, Object pool) {
        return Hooks.workerLimit(size, pool);
    }

    public static int withLoan(int size, Object pool) {
        return Hooks.withLoan(size, pool);
    }

    public static void workerReturns(Object loop, Object pool) {
        Hooks.workerReturns(loop, pool);
    }

    /** At the start of {@code execute}. */
    public static void arriving(@Nullable Object job, Object pool) {
        if (job != null) {
            agent.onArriving(job, pool);
        }
    }

    /** As {@code execute} returns. */
    public static void arrived(Object pool) {
        agent.onArrived(pool);
    }

    /** Before a job is rejected. */
    public static void refused(@Nullable Object job, Object pool) {
        if (job != null) {
            agent.onRefused(job, pool);
        }
    }

    /** In place of {@code thread.start()}. */
    public static void startWorker(Thread thread, Object pool) {
        agent.onWorkerMade(thread, pool);
        try {
            thread.start();
        } catch (RuntimeException | Error e) {
            agent.onWorkerFailed(thread, pool);
            throw e;
        }
    }

    /** At the start of a worker's loop. */
    public static void workerRuns(Object pool) {
        agent.onWorkerRuns(pool);
    }

    public static void jobBegins(@Nullable Object job, Object pool) {
        if (job != null) {
            agent.onJobBegins((Runnable) job, pool);
        }
    }

    /** After a job, and again before the worker waits, for one that was in a job when the agent came. */
    public static void jobEnds(Object pool) {
        agent.onJobEnds(pool);
    }

    /** In place of {@code task.run()}, where a job of Jetty's own runs a task that it has found. */
    public static void runOwnTask(Runnable task) {
        boolean counted = agent.onOwnTaskBegins();
        try {
            task.run();
        } finally {
            if (counted) {
                agent.onOwnTaskEnds();
            }
        }
    }

    /** In place of Jetty's {@code poll()} after a job. Null leads the worker to {@link #evicted}. */
    public static @Nullable Object pollUnlessLeaving(BlockingQueue<?> queue, Object pool) {
        return agent.onLeaves(pool) ? null : queue.poll();
    }

    /** As Jetty's {@code evict()} returns. */
    public static boolean evicted(boolean byJetty, Object pool) {
        return byJetty || agent.onLeaves(pool);
    }

    /** After Jetty has added to its count of threads. */
    public static void threadsCounted(int added, Object pool) {
        if (added < 0) {
            agent.onThreadUncounted(pool);
        }
    }

    /**
     * As {@code addCounts} returns in a Jetty that does not evict. After each job a worker counts itself as idle, and leaves its loop
     * if this is false.
     */
    public static boolean goesOn(boolean running, int threads, int idle, Object pool) {
        return running && !(threads == 0 && idle == 1 && agent.onLeaves(pool));
    }

    /** At the start of that {@code addCounts}. A worker that {@link #goesOn} has sent away was counted as idle, which some versions forget. */
    public static int idleToAdd(int threads, int idle, Object pool) {
        return threads < 0 && agent.isLeaving(pool) ? -1 : idle;
    }

    /** After a task in jboss-threads' loop. If true, the executor has forgotten the worker, which must return. */
    public static boolean departs(Object pool) {
        return agent.onDeparts(pool);
    }

    /** After jboss-threads has tried to take a thread off its count. */
    public static boolean deallocated(boolean done, Object pool) {
        if (done) {
            agent.onThreadUncounted(pool);
        }
        return done;
    }

    public static void stopped(Object pool) {
        agent.onStopped(pool);
    }

    protected abstract void onArriving(Object job, Object pool);

    protected abstract void onArrived(Object pool);

    protected abstract void onRefused(Object job, Object pool);

    protected abstract void onWorkerMade(Thread thread, Object pool);

    protected abstract void onWorkerFailed(Thread thread, Object pool);

    protected abstract void onWorkerRuns(Object pool);

    protected abstract void onJobBegins(Runnable job, Object pool);

    protected abstract void onJobEnds(Object pool);

    protected abstract boolean onOwnTaskBegins();

    protected abstract void onOwnTaskEnds();

    protected abstract boolean onLeaves(Object pool);

    protected abstract boolean isLeaving(Object pool);

    protected abstract boolean onDeparts(Object pool);

    protected abstract void onThreadUncounted(Object pool);

    protected abstract void onStopped(Object pool);
}
