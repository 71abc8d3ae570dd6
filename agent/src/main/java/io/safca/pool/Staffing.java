package io.safca.pool;

import io.safca.model.Plan;
import io.safca.protocol.settings.Architecture;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * An architecture at work in one pool. It answers two questions: what a worker does between tasks, and where one more
 * worker comes from. It never touches a queued task, and keeps its counts in the {@link WorkerCounts}.
 */
public abstract class Staffing {
    /** A caller gets at most this many parked workers; each of them asks for more in turn. */
    private static final int RELAY = 2;

    private static final int MOST_MISSES = 8;

    protected final Pool pool;
    protected final WorkerCounts workerCounts;
    protected final WorkerLifecycle lifecycle;
    protected final PoolShape shape;

    /** The most borrowed workers that the plan allows. */
    private final int plannedLoan;

    /** The most workers on duty that the plan allows. */
    final int plannedOnDuty;

    /** Gives a pool the staffing that carries out a plan. A standing loan comes on top of what the plan asks for. */
    public interface Factory {
        Staffing staffing(Pool pool, PoolShape shape, Plan plan, int ceiling, int standing);
    }

    /** What a worker does next. */
    protected enum Turn {
        /** Waits on the queue as the executor meant to. */
        WAIT,
        /** Waits on the queue for a moment, then asks again. */
        LINGER,
        /** Takes a task if there is one, and otherwise leaves. */
        LAST_LOOK,
        STAND_DOWN,
        LEAVE
    }

    /** Where a worker comes from. */
    protected enum Source {
        PARKED,
        NEW_RESIDENT,
        LOAN
    }

    /** What became of a task that the queue refused. */
    protected enum Overflow {
        STARTED,
        QUEUED,
        REFUSED
    }

    protected Staffing(Pool pool, PoolShape shape, int extra) {
        this.pool = pool;
        this.workerCounts = pool.workerCounts();
        this.lifecycle = pool.lifecycle();
        this.shape = shape;
        this.plannedLoan = Math.max(0, extra);
        this.plannedOnDuty = (int) Math.max(1, Math.min(Integer.MAX_VALUE, (long) shape.size() + extra));
    }

    /** The architecture that tasks meet at this moment. */
    protected abstract Architecture architecture();

    /** Called by a worker on duty, between tasks. */
    protected abstract Turn turn(WorkerState state);

    /** Where to get one more ready worker, given how many are; null if none is wanted or to be had. */
    protected abstract @Nullable Source source(int ready);

    /** A submitter has queued a task. */
    protected void queued() {
        staff();
    }

    /** Whether the threads that it borrows are virtual. */
    protected boolean virtual() {
        return false;
    }

    /** Whether a thread may serve one loan after another. */
    protected boolean reusesThreads() {
        return true;
    }

    /** The most borrowed workers at this moment. */
    protected final int mostLoan() {
        return Math.min(ownMostLoan(), SharedBudget.leftFor(pool));
    }

    private int ownMostLoan() {
        return pool.requests().withReplacements(Math.min(plannedLoan, pool.safeLoan()));
    }

    /** When a loan is no longer safe, residents wait for the borrowed workers to finish, so that fewer tasks run at once. */
    protected int mostOnDuty() {
        return (int) Math.min(plannedOnDuty, (long) shape.size() + pool.safeLoan());
    }

    /**
     * Beyond its core, an executor starts a resident only with a task that its queue has refused. One that was still on its way to
     * the queue could cost that task its place.
     */
    protected final boolean lacksCoreResident() {
        return lifecycle.canAddResident(Math.max(1, shape.core()));
    }

    protected final boolean canLend() {
        return lifecycle.canLend(mostLoan(), virtual());
    }

    /** Where {@link JobReports} decides who leaves: whether a loan within the limit is to go back all the same. */
    protected boolean hasSpare() {
        return false;
    }

    /** The same, for a worker that will leave if so. */
    protected boolean takeSpare() {
        return false;
    }

    /** A borrowed worker has started, beside that many others. */
    protected void lent(int before) {}

    /** Called by the loop, at least every second while a loan is out. */
    protected void review(long now) {}

    /**
     * Gets workers for the tasks that have none. See {@link WorkerCounts} for who must call this. New threads are left to the pool's background staffing:
     * a submitter must not wait for the thread factory, and the factory may wait for a lock whose owner waits for a worker's task.
     */
    protected void staff() {
        for (int misses = 0, called = 0; misses < MOST_MISSES && called < RELAY; ) {
            int ready = workerCounts.ready();
            Source source = source(ready);
            if (source == null) {
                return;
            }
            if (source == Source.PARKED && pool.staffing() == this && unparkOne(ready)) {
                called++;
            } else if ((source != Source.PARKED || pool.staffing() != this)
                    && pool.background().request()) {
                return;
            } else {
                misses++;
            }
        }
    }

    /** For the background staffing, whose thread has nothing else to do. It ends early at a switch. */
    final void staffInFull() {
        for (int misses = 0, called = 0; misses < MOST_MISSES && called < plannedOnDuty; ) {
            if (source(workerCounts.ready()) == Source.LOAN) {
                pool.background().awaitNextLoan();
            }
            int ready = workerCounts.ready();
            Source source = source(ready);
            if (source == null) {
                return;
            }
            if (pool.staffing() != this) {
                pool.background().request();
                return;
            }
            if (callUp(source, ready)) {
                called++;
            } else {
                misses++;
            }
        }
    }

    private boolean callUp(Source source, int readySeen) {
        if (source == Source.PARKED) {
            return unparkOne(readySeen);
        }
        WorkerState state = new WorkerState(pool, source == Source.LOAN);
        if (!workerCounts.claim(readySeen, mostOnDuty())) {
            return false;
        }
        state.ready = true;
        state.onDuty = true;
        return start(state, null);
    }

    private boolean unparkOne(int readySeen) {
        if (!workerCounts.claim(readySeen, mostOnDuty())) {
            return false;
        }
        boolean called = workerCounts.parkedWorkers.call();
        if (!called) {
            workerCounts.unclaim();
        }
        return called;
    }

    private boolean start(WorkerState state, @Nullable Runnable task) {
        if (!state.borrowed()) {
            return lifecycle.start(state, task, lifecycle.residents() < shape.core() || shape.size() == shape.core());
        }
        int before = lifecycle.loan();
        state.reusable = reusesThreads();
        if (!lifecycle.lend(state, task, ownMostLoan(), virtual())) {
            return false;
        }
        try {
            lent(before);
        } catch (Throwable e) {
            pool.fault(e); // The worker may have the task by now, so the caller must hear that it started.
        }
        return true;
    }

    /**
     * The queue has refused a task. It gets a new resident, as in the executor's own growth, or else a borrowed thread, and
     * overtakes the queue. The submitter may be a selector, so it waits for nothing, and leaves a slow thread factory alone.
     */
    protected Overflow overflow(BlockingQueue<Runnable> queue, Runnable task) {
        if ((lifecycle.canAddResident(shape.size()) && startWith(task, false)) || lendTo(task)) {
            return Overflow.STARTED;
        }
        if (pool.adapter().offerAgain(queue, task)) {
            return Overflow.QUEUED;
        }
        if (workerCounts.handOver(task, mostOnDuty())) {
            return Overflow.STARTED;
        }
        int running = lifecycle.loan() - pool.requests().held();
        if (running < plannedLoan) {
            pool.guard().admitOneMore(running - pool.standingLoan());
        }
        return lendTo(task) ? Overflow.STARTED : Overflow.REFUSED;
    }

    /** A server with no queue can borrow in no other way, and its factory is its own, which only a busy machine makes look slow. */
    private boolean lendTo(Runnable task) {
        return canLend()
                && (shape.shedsRequests() || !lifecycle.factoryLatency().isSlow())
                && startWith(task, true);
    }

    private boolean startWith(Runnable task, boolean borrowed) {
        WorkerState state = new WorkerState(pool, borrowed);
        return workerCounts.claimDuty(state, mostOnDuty()) && start(state, task);
    }
}
