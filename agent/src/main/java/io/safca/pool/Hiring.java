package io.safca.pool;

import io.safca.model.Nanos;
import io.safca.model.Text;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Starts a pool's workers, residents and borrowed ones, and sees them out.
 *
 * <p>The <em>loan</em> is the number of borrowed workers. It rises before the executor counts one and falls after the
 * executor has forgotten it, and the executor reads its own sizes with the loan added. So it never takes a borrowed worker
 * for a surplus resident, and its threads never exceed the size plus the loan. The price is a moment in which the sizes
 * read too high. Nobody can use that to start a resident, since {@link #workerLimit} counts residents itself. A resident
 * might use it to wait with no timeout, so idle ones are woken when the last loan is back.
 *
 * <p>Where workers fetch their own tasks, a borrowed one may pick up a job that never ends, such as Jetty's selector. So
 * there a loan is <em>untied</em> from its thread as that starts, and tied again to whichever worker leaves next.
 */
public final class Hiring {
    /** The most workers that the JDK's executor can count. */
    private static final int MOST_WORKERS = (1 << 29) - 1;

    private static final long PAUSE_AFTER_FAILURE = Nanos.SECOND;
    private static final long LONGEST_START = Nanos.SECOND;

    /** A queue that looks full and yields nothing would otherwise get a new thread in an endless loop. */
    private static final int MOST_EMPTY_HANDED = 64;

    /** The seat for which the current thread is having the executor make a worker. */
    private static final ThreadLocal<@Nullable Seat> ERRAND = new ThreadLocal<>();

    private final Pool pool;
    private final Crew crew;
    private final Roster roster;
    private final Budget budget;
    private final AtomicInteger residents = new AtomicInteger();
    private final AtomicInteger loan = new AtomicInteger();
    private final AtomicInteger untied = new AtomicInteger();
    private final AtomicInteger emptyHanded = new AtomicInteger();

    /** The workers that are being started, and when the first of them began or the last was done. */
    private final AtomicInteger starting = new AtomicInteger();

    private volatile long movedAt;
    private volatile long pausedUntil;
    private volatile String pauseCause = "";

    Hiring(Pool pool, Crew crew, Roster roster, Budget budget) {
        this.pool = pool;
        this.crew = crew;
        this.roster = roster;
        this.budget = budget;
    }

    public int residents() {
        return residents.get();
    }

    public int loan() {
        return loan.get();
    }

    /** What stops every new loan at the moment, other than the pool's own ceiling; null if nothing does. */
    public @Nullable String obstacle() {
        if (factoryIsBlocked()) {
            return "its thread factory does not return";
        }
        if (paused()) {
            return pauseCause;
        }
        if (!budget.available(pool.staffing().virtual())) {
            return budget.limitedBy();
        }
        return SharedBudget.spent(pool);
    }

    /** A worker that is being started counts as ready, so a task would wait for it while residents stand down. */
    boolean factoryIsBlocked() {
        return starting.get() > 0 && Nanos.now() - movedAt > LONGEST_START;
    }

    boolean canLend(int mostLoan, boolean virtual) {
        return loan.get() < mostLoan && budget.available(virtual) && !paused();
    }

    boolean canRecruit(int mostResidents) {
        return residents.get() < mostResidents && !paused();
    }

    private boolean paused() {
        return pausedUntil != 0 && Nanos.now() < pausedUntil;
    }

    /** Starts a borrowed worker. Whether or not that works, the seat's claims on the crew are the callee's. */
    boolean lend(Seat seat, @Nullable Runnable task, int mostLoan, boolean virtual) {
        seat.virtual = virtual;
        if (budget.draw(virtual)) {
            seat.onLoan = SharedBudget.draw(pool, loan, mostLoan);
            if (seat.onLoan) {
                return start(seat, task, false);
            }
            budget.repay(virtual);
        }
        crew.goOffDuty(seat);
        return false;
    }

    /** Starts a worker, and gives back the seat's claims if that fails. */
    boolean start(Seat seat, @Nullable Runnable task, boolean core) {
        boolean started = false;
        Seat outerErrand = null;
        if (starting.get() == 0) {
            movedAt = Nanos.now();
        }
        starting.incrementAndGet();
        try {
            outerErrand = ERRAND.get();
            ERRAND.set(seat);
            started = pool.adapter().addWorker(task, core);
            if (!started && seat.filled && !pool.adapter().isShutdown()) {
                pause("its thread factory gave no thread");
            }
        } catch (Throwable e) {
            pause("a thread could not be started (" + Text.plain(e.getClass().getName()) + ")");
        } finally {
            movedAt = Nanos.now();
            starting.decrementAndGet();
            if (!started || !seat.filled) {
                release(seat); // A worker that the agent failed to seat takes a resident's seat as it starts.
            }
            ERRAND.set(outerErrand);
        }
        return started;
    }

    private void pause(String cause) {
        pauseCause = cause;
        pausedUntil = Nanos.now() + PAUSE_AFTER_FAILURE;
    }

    /** One of the executor's sizes, as it should read when it decides whether a worker stays. */
    public int withLoan(int size) {
        int lent = loan.get();
        return lent == 0 ? size : (int) Math.min(MOST_WORKERS, (long) size + lent);
    }

    /** One of the executor's sizes, as it should read when it decides whether a worker may start. */
    public int workerLimit(int size) {
        if (loan.get() == 0) {
            return size;
        }
        Seat errand = errand();
        if (errand != null && errand.borrowed()) {
            return MOST_WORKERS;
        }
        return residents.get() >= size ? 0 : withLoan(size);
    }

    /** The factory for the executor's next thread: its own, unless the agent is asking it for a virtual one. */
    public ThreadFactory threadFactory(ThreadFactory own) {
        Seat errand = loan.get() == 0 ? null : errand();
        return errand != null && errand.virtual && pool.named() ? VirtualThreadPerTask.factory(pool) : own;
    }

    private @Nullable Seat errand() {
        Seat errand = ERRAND.get();
        return errand != null && errand.pool() == pool && !errand.filled ? errand : null;
    }

    /** The executor has made a worker, at the agent's request or its own, and has not started its thread. */
    public void made(Object worker, @Nullable Thread thread, @Nullable Runnable firstTask) {
        Seat errand = errand();
        Seat seat = errand == null ? new Seat(pool, false) : errand;
        seat.firstTask = firstTask;
        seat.firstTaskAt = firstTask != null ? Nanos.now() : 0;
        if (reportsShifts()) {
            crew.beReady(seat);
        }
        enrol(worker, seat);
        if (thread != null && errand == null) {
            pool.adapter().learnContext(thread);
        } else if (thread != null) {
            pool.adapter().giveContext(thread);
        }
    }

    /** A worker that was there before the agent. */
    public void found(Object worker, Thread thread, Object executor, boolean running, boolean housekeeping) {
        Seat seat = new Seat(pool, false);
        seat.housekeeping = housekeeping;
        if (running) {
            seat.begin();
        } else if (reportsShifts() && !housekeeping) {
            crew.beReady(seat);
        }
        if (enrol(worker, seat)) {
            seat.occupy(thread, executor);
            roster.countThread();
            pool.adapter().learnContext(thread);
        }
    }

    /** False if the worker has a seat already. */
    private boolean enrol(Object worker, Seat seat) {
        crew.goOnDuty(seat);
        if (!roster.add(worker, seat)) {
            crew.goOffDuty(seat);
            return false;
        }
        seat.filled = true;
        if (!seat.borrowed()) {
            residents.incrementAndGet();
        }
        return true;
    }

    private boolean reportsShifts() {
        return pool.shape().reach() == Shape.Reach.REPORTED;
    }

    int untied() {
        return untied.get();
    }

    /** Makes a worker the one that takes a loan back, if more than {@code kept} are untied. */
    boolean tieLoan(Seat seat, int kept) {
        boolean tied = Counters.decrementAbove(untied, kept);
        if (tied) {
            seat.carryLoan(true);
        }
        return tied;
    }

    void untieLoan(Seat seat) {
        if (seat.onLoan && reportsShifts()) {
            seat.carryLoan(false);
            untied.incrementAndGet();
        }
    }

    /** On the worker's own thread, before its first task. */
    public void starts(Object worker, Object executor) {
        Seat seat = roster.get(worker);
        if (seat == null) {
            seat = new Seat(pool, false);
            if (!enrol(worker, seat)) {
                return; // It has just been found.
            }
        }
        untieLoan(seat);
        seat.occupy(Thread.currentThread(), executor);
        roster.countThread();
        if (seat.firstTaskAt != 0) {
            long now = Nanos.now();
            seat.beginTimed(seat.firstTask, now, now - seat.firstTaskAt);
            seat.firstTask = null;
        }
        pool.rouse();
    }

    /** The executor has forgotten a worker, which ended or never started. */
    public void gone(Object worker) {
        Seat seat = roster.remove(worker);
        if (seat == null) {
            return;
        }
        boolean started = seat.thread() != null;
        if (!seat.borrowed() && !(started && tieLoan(seat, 0))) {
            residents.decrementAndGet();
        }
        release(seat);
        seat.vacate();
        pool.rouse();
        if (!started) {
            return; // Whoever tried to start it looks again; doing so here would retry a failing factory without end.
        }
        if (seat.borrowed() && seat.hasRunTask()) {
            emptyHanded.set(0);
        } else if (seat.borrowed() && pool.meter().backlog() > 0 && emptyHanded.incrementAndGet() > MOST_EMPTY_HANDED) {
            emptyHanded.set(0);
            pause("its queue holds tasks that it does not hand out");
        }
        pool.staffing().staff();
        if (untied.get() > 0) {
            pool.requestUpkeep();
        }
    }

    private void release(Seat seat) {
        crew.goOffDuty(seat);
        if (seat.onLoan) {
            seat.onLoan = false;
            budget.repay(seat.virtual);
            pool.repaid(loan.decrementAndGet());
        }
    }
}
