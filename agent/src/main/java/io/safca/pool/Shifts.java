package io.safca.pool;

/**
 * The task path of an executor whose workers fetch their own tasks, as Jetty's and Undertow's do. They cannot be held
 * back from the queue, so they only report. Such a worker counts as ready from its making to its first job, and between
 * jobs, under every architecture: a switch then has nobody to wake.
 *
 * <p>A <em>job</em> is whatever the executor queues: a task, or its own housekeeping, which may last for ever and is
 * neither counted nor timed. The caller catches what these methods throw.
 */
public final class Shifts {
    private Shifts() {}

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
        pool.rouse();
    }

    public static void refused(Pool pool, Object job, boolean housekeeping) {
        pool.meter().notQueued();
        if (!housekeeping) {
            pool.meter().rejected(job);
        }
    }

    public static void begins(Seat seat, Runnable job, boolean housekeeping) {
        Pool pool = seat.pool();
        seat.finish(false);
        pool.hiring().untieLoan(seat); // It was told to leave, and a subclass of the executor has kept it.
        pool.crew().goOnDuty(seat);
        seat.housekeeping = housekeeping;
        seat.inTask = !housekeeping;
        if (housekeeping) {
            pool.meter().tookUncounted();
        } else {
            pool.meter().took(seat, job);
        }
        pool.crew().endReady(seat);
        pool.staffing().staff();
    }

    /** The worker is between jobs. It may say so twice. */
    public static void ends(Seat seat) {
        endsOwnTask(seat);
        if (seat.housekeeping) {
            seat.housekeeping = false;
        }
        if (seat.onDuty) {
            seat.pool().crew().beReady(seat);
        }
    }

    /** A worker runs a task that it did not take from the queue. False if that is only a part of its present task. */
    public static boolean beginsOwnTask(Seat seat) {
        if (seat.inTask) {
            return false;
        }
        Pool pool = seat.pool();
        seat.finish(false);
        seat.inTask = true;
        if (pool.shape().seesArrivals()) {
            pool.meter().notOffered();
        }
        pool.meter().began(seat);
        return true;
    }

    public static void endsOwnTask(Seat seat) {
        seat.inTask = false;
        seat.finish(false);
    }

    /** Whether it is known to be inside a job, and so not the thread that the executor has just taken off its count. */
    public static boolean inJob(Seat seat) {
        return seat.inTask || seat.housekeeping;
    }

    /** Whether a worker between jobs is to end, and take a loan back with it. Once true, it stays so. */
    public static boolean leaves(Seat seat) {
        Hiring hiring = seat.pool().hiring();
        if (seat.borrowed() || hiring.untied() == 0) {
            return seat.borrowed();
        }
        Staffing staffing = seat.pool().staffing();
        boolean leaves = hiring.tieLoan(seat, staffing.mostLoan()) || (staffing.takeSpare() && hiring.tieLoan(seat, 0));
        if (leaves) {
            seat.pool().crew().goOffDuty(seat);
        }
        return leaves;
    }

    /** Whether a loan is due back that only a worker who is waiting for a job could take. */
    static boolean idleWorkerShouldLeave(Pool pool) {
        int untied = pool.hiring().untied();
        Staffing staffing = pool.staffing();
        return untied > 0
                && (untied > staffing.mostLoan() || staffing.hasSpare())
                && pool.crew().ready() > 0
                && pool.meter().backlog() == 0;
    }
}
