package io.safca.pool;

import io.safca.pool.failure.FailureAlarm;
import io.safca.pool.limit.Budget;
import io.safca.pool.limit.FactoryLatency;
import io.safca.pool.limit.StartBackoff;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.thread.AgentThreads;
import io.safca.thread.BoundedCounters;
import io.safca.thread.VirtualThreads;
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
public final class WorkerLifecycle {
    /** The most workers that the JDK's executor can count. */
    private static final int MOST_WORKERS = (1 << 29) - 1;

    /** A queue that looks full and yields nothing would otherwise get a new thread in an endless loop. */
    private static final int MOST_EMPTY_HANDED = 64;

    /** The state of the worker that the current thread is having the executor make. */
    private static final ThreadLocal<@Nullable WorkerState> REQUESTED = new ThreadLocal<>();

    private final Pool pool;
    private final WorkerCounts workerCounts;
    private final WorkerSet workerSet;
    private final Budget budget;
    private final AtomicInteger residents = new AtomicInteger();
    private final AtomicInteger loan = new AtomicInteger();
    private final AtomicInteger untied = new AtomicInteger();
    private final AtomicInteger emptyHanded = new AtomicInteger();
    private final StartBackoff backoff = new StartBackoff();
    private final FactoryLatency factoryLatency = new FactoryLatency();

    WorkerLifecycle(Pool pool, WorkerCounts workerCounts, WorkerSet workerSet, Budget budget) {
        this.pool = pool;
        this.workerCounts = workerCounts;
        this.workerSet = workerSet;
        this.budget = budget;
    }

    StartBackoff backoff() {
        return backoff;
    }

    FactoryLatency factoryLatency() {
        return factoryLatency;
    }

    public int residents() {
        return residents.get();
    }

    public int loan() {
        return loan.get();
    }

    /** What stops every new loan at the moment, other than the pool's own ceiling; null if nothing does. */
    public @Nullable String obstacle() {
        if (factoryLatency.isBlocked()) {
            return "its thread factory does not return";
        }
        if (backoff.isPaused()) {
            return backoff.cause();
        }
        String executors = pool.adapter().obstacle();
        if (executors != null) {
            return executors;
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

    boolean canLend(int mostLoan, boolean virtual) {
        return loan.get() < mostLoan && budget.available(virtual) && !backoff.isPaused();
    }

    public boolean canAddResident(int mostResidents) {
        return residents.get() < mostResidents && !backoff.isPaused();
    }

    /** Starts a borrowed worker. Whether or not that works, its claims on the counts are the callee's. */
    boolean lend(WorkerState state, @Nullable Runnable task, int mostLoan, boolean virtual) {
        state.virtual = virtual;
        if (budget.draw(virtual)) {
            state.onLoan = SharedBudget.draw(pool, loan, mostLoan);
            if (state.onLoan) {
                return start(state, task, false);
            }
            budget.repay(virtual);
        }
        workerCounts.goOffDuty(state);
        return false;
    }

    /** Starts a worker, and gives back its claims if that fails. */
    boolean start(WorkerState state, @Nullable Runnable task, boolean core) {
        boolean started = false;
        WorkerState outerRequested = null;
        factoryLatency.startBegins();
        try {
            outerRequested = REQUESTED.get();
            REQUESTED.set(state);
            state.requestedAt = Nanos.now();
            started = (state.borrowed() && state.reusable && pool.spares().resume(task))
                    || pool.adapter().addWorker(task, core);
            if (started) {
                backoff.reset();
            } else if (state.filled) {
                backoff.pause("its thread factory gave no thread");
            }
        } catch (Throwable e) {
            backoff.pause(
                    "a thread could not be started (" + Text.plain(e.getClass().getName()) + ")");
        } finally {
            factoryLatency.startEnds();
            if (!started || !state.filled) {
                release(state); // A worker that the agent failed to register counts as a resident as it starts.
            }
            REQUESTED.set(outerRequested);
        }
        return started;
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
        WorkerState requested = requested();
        if (requested != null && requested.borrowed()) {
            return MOST_WORKERS;
        }
        return residents.get() >= size ? 0 : withLoan(size);
    }

    /** The factory for the executor's next thread: its own, unless the agent is asking it for a virtual one. */
    public ThreadFactory threadFactory(ThreadFactory own) {
        WorkerState requested = loan.get() == 0 ? null : requested();
        return requested != null && requested.virtual && pool.named() ? VirtualThreads.factory(pool.name()) : own;
    }

    /** Whether the current thread is having the executor make a worker for the agent. */
    public boolean isAskingForWorker() {
        return requested() != null;
    }

    private @Nullable WorkerState requested() {
        WorkerState requested = REQUESTED.get();
        return requested != null && requested.pool() == pool && !requested.filled ? requested : null;
    }

    /** The executor has made a worker, at the agent's request or its own, and has not started its thread. */
    public void made(Object worker, @Nullable Thread thread, @Nullable Runnable firstTask) {
        WorkerState requested = requested();
        WorkerState state = requested == null ? new WorkerState(pool, false) : requested;
        state.firstTask = firstTask;
        state.firstTaskAt = firstTask != null ? Nanos.now() : 0;
        if (reportsJobs()) {
            workerCounts.beReady(state);
        }
        enrol(worker, state);
        if (thread == null) {
            return;
        }
        if (requested != null) {
            factoryLatency.returned(requested.requestedAt);
        }
        // Jetty may also make one while the agent's own thread wakes a worker.
        if (requested != null || AgentThreads.isAgents(thread.getThreadGroup())) {
            pool.adapter().giveContext(thread);
        } else {
            pool.adapter().learnContext(thread);
        }
    }

    /** The executor has taken a spare thread back, as the caller asked. */
    void resumed(Object worker, @Nullable Runnable firstTask) {
        Objects.requireNonNull(requested()).oldThread = true;
        made(worker, null, firstTask);
    }

    /** A worker that was there before the agent, or that the agent failed to register. */
    public void found(Object worker, Thread thread, Object executor, boolean running, boolean housekeeping) {
        WorkerState known = workerSet.get(worker);
        if (known != null) {
            if (thread == Thread.currentThread()) {
                known.occupy(thread, executor);
            }
            return;
        }
        WorkerState state = new WorkerState(pool, false);
        state.oldThread = true;
        state.housekeeping = housekeeping;
        if (running) {
            state.begin();
        } else if (reportsJobs() && !housekeeping) {
            workerCounts.beReady(state);
        }
        if (enrol(worker, state)) {
            state.occupy(thread, executor);
            workerSet.countThread();
            pool.adapter().learnContext(thread);
        }
    }

    /** False if the worker is registered already. */
    private boolean enrol(Object worker, WorkerState state) {
        workerCounts.goOnDuty(state);
        if (!workerSet.add(worker, state)) {
            workerCounts.goOffDuty(state);
            return false;
        }
        state.filled = true;
        if (!state.borrowed()) {
            residents.incrementAndGet();
        }
        return true;
    }

    private boolean reportsJobs() {
        return pool.shape().reach() == PoolShape.Reach.REPORTED;
    }

    int untied() {
        return untied.get();
    }

    /** Makes a worker the one that takes a loan back, if more than {@code kept} are untied. */
    boolean tieLoan(WorkerState state, int kept) {
        boolean tied = BoundedCounters.decrementAbove(untied, kept);
        if (tied) {
            state.carryLoan(true);
        }
        return tied;
    }

    void untieLoan(WorkerState state) {
        if (state.onLoan && reportsJobs()) {
            state.carryLoan(false);
            untied.incrementAndGet();
        }
    }

    /** On the worker's own thread, before its first task. */
    public void starts(Object worker, Object executor) {
        WorkerState state = workerSet.get(worker);
        if (state == null) {
            state = new WorkerState(pool, false);
            if (!enrol(worker, state)) {
                return; // It has just been found.
            }
        }
        untieLoan(state);
        Runnable firstTask = state.firstTask;
        state.firstTask = null;
        state.occupy(Thread.currentThread(), executor);
        if (!state.oldThread) {
            workerSet.countThread();
        }
        if (firstTask != null) {
            state.beginGiven(firstTask);
        }
        pool.loopSignal().raiseIfSuspended();
    }

    /** The executor has forgotten a worker, which ended or never started. */
    public void gone(Object worker) {
        WorkerState state = workerSet.remove(worker);
        if (state == null) {
            return;
        }
        Thread thread = state.thread();
        boolean started = thread != null;
        if (!state.borrowed() && !(started && tieLoan(state, 0)) && residents.decrementAndGet() == 0) {
            pool.spares().release();
        }
        release(state);
        state.vacate();
        if (state.borrowed() && state.reusable && thread == Thread.currentThread()) {
            pool.spares().leaving();
        }
        pool.loopSignal().raiseIfSuspended();
        if (!started) {
            return; // Whoever tried to start it looks again; doing so here would retry a failing factory without end.
        }
        if (state.borrowed() && state.hasRunTask()) {
            emptyHanded.set(0);
        } else if (state.borrowed()
                && pool.meter().backlog() > 0
                && emptyHanded.incrementAndGet() > MOST_EMPTY_HANDED) {
            emptyHanded.set(0);
            backoff.pause("its queue holds tasks that it does not hand out");
        }
        pool.staffing().staff();
        if (untied.get() > 0) {
            pool.background().request();
        }
    }

    private void release(WorkerState state) {
        workerCounts.goOffDuty(state);
        if (state.onLoan) {
            state.onLoan = false;
            budget.repay(state.virtual);
            pool.repaid(loan.decrementAndGet());
        }
    }
}
