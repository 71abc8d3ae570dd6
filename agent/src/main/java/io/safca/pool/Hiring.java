package io.safca.pool;

import io.safca.model.Nanos;
import io.safca.model.Text;
import java.util.Objects;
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

    /** After a failure. It doubles with each further one, since the JVM prints a warning for a thread that cannot start. */
    private static final long FIRST_PAUSE = Nanos.SECOND;

    private static final long LONGEST_PAUSE = 30 * Nanos.SECOND;
    private static final long LONGEST_START = Nanos.SECOND;

    /** A factory that has taken this long twice in a row is slow, until it is quick again or has not been tried for a while. */
    private static final long SLOW_FACTORY = 10 * Nanos.MILLI;

    private static final long SLOW_FACTORY_MEMORY = 60 * Nanos.SECOND;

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
    private volatile boolean wasSlow;
    private volatile long slowUntil;
    private volatile long pausedUntil;
    private volatile long nextPause = FIRST_PAUSE;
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
        FailureAlarm recall = pool.guard().recall();
        if (recall != null) {
            return recall + ", and the loan is recalled to see whether that was why";
        }
        return loan.get() >= pool.heap().mostLoan() ? pool.heap().describe() : SharedBudget.spent(pool);
    }

    /** A worker that is being started counts as ready, so a task would wait for it while residents stand down. */
    boolean factoryIsBlocked() {
        return starting.get() > 0 && Nanos.now() - movedAt > LONGEST_START;
    }

    boolean factoryIsSlow() {
        return (slowUntil != 0 && Nanos.now() < slowUntil) || factoryIsBlocked();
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
            seat.requestedAt = Nanos.now();
            started = (seat.borrowed() && seat.reusable && pool.spares().resume(task))
                    || pool.adapter().addWorker(task, core);
            if (started) {
                nextPause = FIRST_PAUSE;
            } else if (seat.filled) {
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

    void pause(String cause) {
        if (paused()) {
            return;
        }
        pauseCause = cause;
        long pause = nextPause;
        pausedUntil = Nanos.now() + pause;
        nextPause = Math.min(LONGEST_PAUSE, 2 * pause);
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
        if (thread == null) {
            return;
        }
        if (errand != null) {
            timeFactory(errand.requestedAt);
        }
        // Jetty may also make one while the agent's own thread wakes a worker.
        if (errand != null || Chores.isAgents(thread.getThreadGroup())) {
            pool.adapter().giveContext(thread);
        } else {
            pool.adapter().learnContext(thread);
        }
    }

    private void timeFactory(long calledAt) {
        long now = Nanos.now();
        boolean slow = now - calledAt > SLOW_FACTORY;
        slowUntil = slow && wasSlow ? now + SLOW_FACTORY_MEMORY : 0;
        wasSlow = slow;
    }

    /** The executor has taken a spare thread back, for the errand of the caller. */
    void resumed(Object worker, @Nullable Runnable firstTask) {
        Objects.requireNonNull(errand()).oldThread = true;
        made(worker, null, firstTask);
    }

    /** A worker that was there before the agent, or that the agent failed to seat. */
    public void found(Object worker, Thread thread, Object executor, boolean running, boolean housekeeping) {
        Seat known = roster.get(worker);
        if (known != null) {
            if (thread == Thread.currentThread()) {
                known.occupy(thread, executor);
            }
            return;
        }
        Seat seat = new Seat(pool, false);
        seat.oldThread = true;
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
        Runnable firstTask = seat.firstTask;
        seat.firstTask = null;
        seat.occupy(Thread.currentThread(), executor);
        if (!seat.oldThread) {
            roster.countThread();
        }
        if (firstTask != null) {
            seat.beginGiven(firstTask);
        }
        pool.rouse();
    }

    /** The executor has forgotten a worker, which ended or never started. */
    public void gone(Object worker) {
        Seat seat = roster.remove(worker);
        if (seat == null) {
            return;
        }
        Thread thread = seat.thread();
        boolean started = thread != null;
        if (!seat.borrowed() && !(started && tieLoan(seat, 0)) && residents.decrementAndGet() == 0) {
            pool.spares().release();
        }
        release(seat);
        seat.vacate();
        if (seat.borrowed() && seat.reusable && thread == Thread.currentThread()) {
            pool.spares().leaving();
        }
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
            pool.upkeep().request();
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
