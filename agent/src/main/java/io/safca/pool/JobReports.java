package io.safca.pool;

/**
 * The task path of an executor whose workers fetch their own tasks, as Jetty's and Undertow's do. They cannot be held
 * back from the queue, so they only report. Such a worker counts as ready from its making to its first job, and between
 * jobs, under every architecture: a switch then has nobody to wake.
 *
 * <p>A <em>job</em> is whatever the executor queues: a task, or its own housekeeping, which may last for ever and is
 * neither counted nor timed. The caller catches what these methods throw.
 */
public final class JobReports {
    private JobReports() {}

    /** Before the executor accepts a job, since a worker may begin it at once. */
    public static void arriving(Pool pool, Object job, boolean housekeeping) {
        if (housekeeping) {
            pool.meter().queuedUncounted();
        } else {
            pool.submitting(job);
            pool.meter().offering(job);
        }
    }

    /** The executor has queued the job, and started any thread that it wanted for it. */
    public static void arrived(Pool pool) {
        pool.staffing().queued();
        pool.loopSignal().raiseIfSuspended();
    }

    public static void refused(Pool pool, Object job, boolean housekeeping) {
        pool.meter().notQueued();
        if (!housekeeping) {
            pool.meter().rejected(job);
        }
    }

    public static void begins(WorkerState state, Runnable job, boolean housekeeping) {
        Pool pool = state.pool();
        state.finish(false);
        pool.lifecycle().untieLoan(state); // It was told to leave, and a subclass of the executor has kept it.
        pool.workerCounts().goOnDuty(state);
        state.housekeeping = housekeeping;
        state.inTask = !housekeeping;
        if (housekeeping) {
            pool.meter().tookUncounted();
        } else {
            pool.meter().took(state, job);
        }
        pool.workerCounts().endReady(state);
        pool.staffing().staff();
    }

    /** The worker is between jobs. It may say so twice. */
    public static void ends(WorkerState state) {
        endsOwnTask(state);
        if (state.housekeeping) {
            state.housekeeping = false;
        }
        if (state.onDuty) {
            state.pool().workerCounts().beReady(state);
        }
    }

    /** A worker runs a task that it did not take from the queue. False if that is only a part of its present task. */
    public static boolean beginsOwnTask(WorkerState state) {
        if (state.inTask) {
            return false;
        }
        Pool pool = state.pool();
        state.finish(false);
        state.inTask = true;
        if (pool.shape().seesArrivals()) {
            pool.meter().notOffered();
        }
        pool.meter().began(state);
        return true;
    }

    /** Whether a borrowed worker that polls for its tasks is to do so once more, rather than leave. */
    public static boolean polls(WorkerState state) {
        return state.pool().staffing().turn(state) != Staffing.Turn.LEAVE;
    }

    public static void beginsPolledTask(WorkerState state) {
        beginsOwnTask(state);
        state.pool().workerCounts().endReady(state);
        state.pool().staffing().staff();
    }

    public static void endsOwnTask(WorkerState state) {
        state.inTask = false;
        state.finish(false);
    }

    /** Whether it is known to be inside a job, and so not the thread that the executor has just taken off its count. */
    public static boolean inJob(WorkerState state) {
        return state.inTask || state.housekeeping;
    }

    /** Whether a worker between jobs is to end, and take a loan back with it. Once true, it stays so. */
    public static boolean leaves(WorkerState state) {
        WorkerLifecycle lifecycle = state.pool().lifecycle();
        if (state.borrowed() || lifecycle.untied() == 0) {
            return state.borrowed();
        }
        Staffing staffing = state.pool().staffing();
        boolean leaves =
                lifecycle.tieLoan(state, staffing.mostLoan()) || (staffing.takeSpare() && lifecycle.tieLoan(state, 0));
        if (leaves) {
            state.pool().workerCounts().goOffDuty(state);
        }
        return leaves;
    }

    /** Whether a loan is due back that only a worker who is waiting for a job could take. */
    static boolean idleWorkerShouldLeave(Pool pool) {
        int untied = pool.lifecycle().untied();
        Staffing staffing = pool.staffing();
        return untied > 0
                && (untied > staffing.mostLoan() || staffing.hasSpare())
                && pool.workerCounts().ready() > 0
                && pool.meter().backlog() == 0;
    }
}
