package io.safca.instrument.watched;

import io.safca.pool.JobReports;
import io.safca.pool.WorkerState;
import io.safca.protocol.Nanos;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What a borrowed worker of a {@link ForkJoinPool} runs in place of the pool's own loop, which a worker can leave only once the
 * whole pool has been idle for a minute. The pool wakes only workers in that loop, so this one polls.
 */
public final class ForkJoinReplacement {
    private static final long FIRST_PAUSE = Nanos.MILLI / 8;
    private static final long LONGEST_PAUSE = 8 * Nanos.MILLI;

    private ForkJoinReplacement() {}

    /** Returns when the loan is due back. Only what a task throws comes through, and ends the worker as it would any other. */
    public static void serve(WorkerState state, Object ownQueue) {
        prepare(state, ownQueue);
        for (ForkJoinTask<?> task = next(state); task != null; task = next(state)) {
            ForkJoinInternals.run(task);
        }
    }

    private static void prepare(WorkerState state, Object ownQueue) {
        try {
            ForkJoinInternals.signalWorkAtEnd(ownQueue);
        } catch (Throwable e) {
            state.pool().fault(e);
        }
    }

    /** The tasks in its own queue come first, whatever the plan, because the pool cancels those that a worker leaves behind. */
    private static @Nullable ForkJoinTask<?> next(WorkerState state) {
        ForkJoinTask<?> task = null;
        try {
            task = Queues.own();
            JobReports.endsOwnTask(state);
            for (long pause = FIRST_PAUSE; task == null && JobReports.polls(state); ) {
                task = Queues.any();
                if (task == null) {
                    if (ForkJoinTask.getPool().isShutdown()) {
                        break; // The pool cannot terminate while this worker is active.
                    }
                    Thread.interrupted();
                    LockSupport.parkNanos(state, pause);
                    pause = Math.min(LONGEST_PAUSE, 2 * pause);
                }
            }
            if (task != null) {
                JobReports.beginsPolledTask(state);
            }
        } catch (Throwable e) {
            state.pool().fault(e);
        }
        return task;
    }

    /** {@link ForkJoinTask} offers these only to its subclasses. */
    private abstract static class Queues extends ForkJoinTask<Void> {
        static @Nullable ForkJoinTask<?> own() {
            return pollNextLocalTask();
        }

        static @Nullable ForkJoinTask<?> any() {
            return pollTask();
        }
    }
}
