package io.safca.pool;

import io.safca.model.Plan;
import io.safca.pool.failure.FailureGuard;
import io.safca.pool.limit.HeapLimit;
import io.safca.pool.limit.SurplusWorkers;
import io.safca.protocol.Nanos;
import io.safca.protocol.script.PoolName;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One of the application's executors, as the agent knows it: its parts, and the plan that it follows. */
public final class Pool {
    private static final AtomicReferenceFieldUpdater<Pool, @Nullable Throwable> FAULT =
            AtomicReferenceFieldUpdater.newUpdater(Pool.class, Throwable.class, "fault");

    private final Pools pools;
    private final Adapter adapter;
    private final long adoptedAt = Nanos.now();
    private final WorkerCounts workerCounts = new WorkerCounts();
    private final WorkerSet workerSet = new WorkerSet();
    private final SurplusWorkers surplus = new SurplusWorkers();
    private final ArchitectureHistory history = new ArchitectureHistory(this);
    private final TaskSource source = new TaskSource(this);
    private final FailureGuard guard = new FailureGuard();
    private final HeapLimit heap = new HeapLimit();
    private final PoolRequests requests = new PoolRequests(this);
    private final SpareThreads spares;
    private final LoopSignal loopSignal;
    private final TaskMeter meter;
    private final WorkerLifecycle lifecycle;
    private final BackgroundStaffing background = new BackgroundStaffing(this);
    private volatile @Nullable Throwable fault;

    /** Guarded by this; the volatile ones are read without it. */
    private volatile PoolShape shape;

    private volatile Plan plan = Plan.HSHA;
    private volatile Staffing staffing;
    private volatile int standingLoan;
    private int ceiling;

    private volatile List<SharedBudget> sharedBudgets = List.of();
    private volatile @Nullable TaskListener listener;

    private volatile @Nullable PoolName name;

    private volatile boolean ended;

    Pool(Pools pools, Adapter adapter, PoolShape shape) {
        this.pools = pools;
        this.adapter = adapter;
        this.loopSignal = new LoopSignal(this, pools.signals());
        this.shape = shape;
        this.ceiling = shape.size();
        this.spares = new SpareThreads(this, pools.budget());
        this.meter = new TaskMeter(this, adapter);
        this.lifecycle = new WorkerLifecycle(this, workerCounts, workerSet, pools.budget());
        this.staffing = new HalfSyncHalfAsync(this, shape);
    }

    public TaskMeter meter() {
        return meter;
    }

    public WorkerLifecycle lifecycle() {
        return lifecycle;
    }

    public Adapter adapter() {
        return adapter;
    }

    public long adoptedAt() {
        return adoptedAt;
    }

    public TaskSource source() {
        return source;
    }

    public FailureGuard guard() {
        return guard;
    }

    HeapLimit heap() {
        return heap;
    }

    public ArchitectureHistory history() {
        return history;
    }

    public LoopSignal loopSignal() {
        return loopSignal;
    }

    public StaffingReview review() {
        return new StaffingReview(this, workerSet);
    }

    public PoolRequests requests() {
        return requests;
    }

    public SpareThreads spares() {
        return spares;
    }

    /** The largest loan that neither makes tasks fail nor fills the heap, as far as is known. */
    int safeLoan() {
        return Math.min(heap.mostLoan(), standingLoan + guard.mostExtra());
    }

    BackgroundStaffing background() {
        return background;
    }

    WorkerCounts workerCounts() {
        return workerCounts;
    }

    public SurplusWorkers surplus() {
        return surplus;
    }

    Staffing staffing() {
        return staffing;
    }

    /** A pool has no name until its first thread has. */
    public boolean named() {
        return name != null;
    }

    public PoolName name() {
        return Objects.requireNonNull(name);
    }

    void name(PoolName name) {
        this.name = name;
    }

    public PoolShape shape() {
        return shape;
    }

    public Plan plan() {
        return plan;
    }

    public Architecture architecture() {
        return staffing.architecture();
    }

    public List<WorkerState> workers() {
        return workerSet.workers();
    }

    /** Read in the order that keeps completed and rejected within submitted. */
    public Counts counts() {
        WorkerSet.Totals totals = workerSet.totals().plus(adapter.unregisteredTasks());
        long rejected = meter.rejections();
        long submitted =
                shape.seesArrivals() ? Math.max(totals.started(), meter.offered()) : totals.started() + rejected;
        return new Counts(submitted, totals.completed(), rejected, totals.threadsCreated());
    }

    public int standingLoan() {
        return standingLoan;
    }

    List<SharedBudget> sharedBudgets() {
        return sharedBudgets;
    }

    public void share(List<SharedBudget> budgets) {
        sharedBudgets = List.copyOf(budgets);
    }

    @Nullable
    TaskListener listener() {
        return listener;
    }

    public void listen(@Nullable TaskListener listener) {
        this.listener = listener;
        meter.timeOneIn(meter.stride());
    }

    /** On the submitter's thread, before the executor does anything with the task. */
    public void submitting(Object task) {
        TaskListener hearer = listener;
        if (hearer != null) {
            hearer.submitted(task);
        }
    }

    /** Changes how the pool is staffed. A plan that the pool cannot follow at present means HSHA. It never blocks. */
    public synchronized void follow(Plan wanted, int ceiling, int standing) {
        boolean possible = shape.objectionTo(wanted.architecture()) == null
                && fault == null
                && !lifecycle.factoryLatency().isBlocked();
        Plan next = possible ? wanted : Plan.HSHA;
        int loan = possible && shape.lendable() ? standing : 0;
        Staffing old = staffing;
        if (next.equals(plan) && ceiling == this.ceiling && loan == standingLoan && old.shape.equals(shape)) {
            return;
        }
        Staffing fresh = pools.architectures().staffing(this, shape, next, ceiling, loan);
        this.ceiling = ceiling;
        standingLoan = loan;
        plan = next;
        staffing = fresh;
        if (fresh.getClass() != old.getClass() || fresh.plannedOnDuty < old.plannedOnDuty) {
            workerCounts.parkedWorkers.clear();
            if (routed() && lifecycle.residents() + lifecycle.loan() > 0) {
                background.wakeWorkers();
            }
        }
        closeShortCuts(); // It allocates, so it comes after what must not fail.
        history.notice();
        background.requestWithoutAskingQueue();
    }

    /**
     * Follows a plan that was made for that shape. If the application has changed the pool since, the plan is fitted to it: a pool
     * that has lost its kind stops lending, and any other keeps its room above its size.
     */
    public synchronized void follow(PoolShape plannedFor, Plan wanted, int ceiling, int standing) {
        boolean demoted = shape.kind().compareTo(plannedFor.kind()) < 0;
        follow(
                demoted ? Plan.HSHA : wanted,
                (int) Math.min(Integer.MAX_VALUE, (long) shape.size() + ceiling - plannedFor.size()),
                demoted ? 0 : standing);
    }

    /** After a change to what {@link WorkerState#openShortCut} reads. */
    void closeShortCuts() {
        for (WorkerState state : workers()) {
            state.closeShortCut();
        }
    }

    /** A size, the rejection handler or the source of the tasks has changed. */
    public synchronized void reshape() {
        PoolShape own = adapter.shape();
        PoolShape read = own == null ? null : source.classify(own);
        if (read != null && !read.equals(shape)) {
            PoolShape before = shape;
            shape = read;
            follow(before, plan, ceiling, standingLoan);
            signal();
        }
    }

    /**
     * The agent's own code has thrown. The pool returns to HSHA at once, and stays there until the loop has taken the
     * fault. This may run with no stack or heap to spare, so it does not fail either.
     */
    public void fault(Throwable cause) {
        try {
            if (FAULT.compareAndSet(this, null, cause)) {
                signal();
                follow(Plan.HSHA, shape.size(), 0);
            }
        } catch (Throwable again) {
            // The loop finishes the job.
        }
    }

    public @Nullable Throwable takeFault() {
        return FAULT.getAndSet(this, null);
    }

    /** A borrowed worker has left, and that many remain. */
    void repaid(int loan) {
        if (loan == 0 && routed() && lifecycle.residents() > shape.core()) {
            background.wakeWorkers();
            signal();
        }
        history.notice();
    }

    boolean routed() {
        return shape.reach() == PoolShape.Reach.ROUTED;
    }

    /** The executor has terminated, or been collected. */
    public void end() {
        ended = true;
        spares.release();
        pools.ended(this);
    }

    public boolean ended() {
        return ended;
    }

    /** Asks the loop to look now. It takes no lock and allocates nothing. */
    public void signal() {
        loopSignal.raise();
    }

    /** Whether a queued task can be left to the executor, with nobody to tell. */
    boolean needsNoCare() {
        return staffing instanceof HalfSyncHalfAsync && !loopSignal.isSuspended();
    }
}
