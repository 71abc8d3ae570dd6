package io.safca.pool;

import io.safca.model.Counts;
import io.safca.model.Plan;
import io.safca.protocol.Nanos;
import io.safca.protocol.script.PoolName;
import io.safca.protocol.settings.Architecture;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One of the application's executors, as the agent knows it: its parts, and the plan that it follows. */
public final class Pool {
    private static final long LONGEST_SETTLING = 250 * Nanos.MILLI;

    private final Pools pools;
    private final Adapter adapter;
    private final long adoptedAt = Nanos.now();
    private final WorkerCounts workerCounts = new WorkerCounts();
    private final WorkerSet workerSet = new WorkerSet();
    private final SurplusWorkers surplus = new SurplusWorkers();
    private final ArchitectureCounts architectureCounts = new ArchitectureCounts(this);
    private final TaskSource source = new TaskSource(this);
    private final FailureGuard guard = new FailureGuard();
    private final HeapLimit heap = new HeapLimit();
    private final SpareThreads spares;
    private final TaskMeter meter;
    private final WorkerLifecycle lifecycle;
    private final Upkeep upkeep = new Upkeep(this);
    private final AtomicLong flips = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();

    /** Guarded by this; the volatile ones are read without it. */
    private volatile PoolShape shape;

    private volatile Plan plan = Plan.HSHA;
    private volatile Staffing staffing;
    private volatile int standingLoan;
    private int ceiling;

    private volatile List<SharedBudget> sharedBudgets = List.of();
    private volatile @Nullable TaskListener listener;

    private volatile @Nullable PoolName name;
    private volatile int backlogAtFlip;

    private volatile boolean ended;
    private boolean claimed;

    /** Whether the loop has stopped looking until something happens. */
    private volatile boolean dozing;

    /** Whether the pool is in the list of those that want the loop; the link belongs to that list. */
    final AtomicBoolean signalled = new AtomicBoolean();

    @Nullable
    Pool nextSignalled;

    Pool(Pools pools, Adapter adapter, PoolShape shape) {
        this.pools = pools;
        this.adapter = adapter;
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

    public SpareThreads spares() {
        return spares;
    }

    /** The largest loan that neither makes tasks fail nor fills the heap, as far as is known. */
    int safeLoan() {
        return Math.min(heap.mostLoan(), standingLoan + guard.mostExtra());
    }

    Upkeep upkeep() {
        return upkeep;
    }

    WorkerCounts workerCounts() {
        return workerCounts;
    }

    SurplusWorkers surplus() {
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

    /** The counts, by the architecture that the pool had at the time. */
    public Map<Architecture, Counts> countsByArchitecture() {
        return architectureCounts.totals();
    }

    /** Those that it has had. */
    public Set<Architecture> architectures() {
        return architectureCounts.architectures();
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
                && fault.get() == null
                && !lifecycle.factoryIsBlocked();
        Plan next = possible ? wanted : Plan.HSHA;
        int loan = possible && shape.kind().lendable() ? standing : 0;
        Staffing old = staffing;
        if (next.equals(plan) && ceiling == this.ceiling && loan == standingLoan && old.shape.equals(shape)) {
            return;
        }
        Staffing fresh = Staffing.of(this, shape, next, ceiling, loan);
        this.ceiling = ceiling;
        standingLoan = loan;
        plan = next;
        staffing = fresh;
        if (fresh.getClass() != old.getClass() || fresh.plannedOnDuty < old.plannedOnDuty) {
            workerCounts.parkedWorkers.clear();
            if (routed() && lifecycle.residents() + lifecycle.loan() > 0) {
                upkeep.wakeWorkers();
            }
        }
        closeShortCuts(); // It allocates, so it comes after what must not fail.
        architectureCounts.notice();
        upkeep.requestWithoutAskingQueue();
    }

    /** After a change to what {@link WorkerState#openShortCut} reads. */
    void closeShortCuts() {
        for (WorkerState state : workers()) {
            state.closeShortCut();
        }
    }

    /** Waits briefly for idle workers to notice a switch, so that the very next task meets the new architecture. */
    public static void awaitSwitch(Collection<Pool> pools) {
        long deadline = Nanos.now() + LONGEST_SETTLING;
        for (Pool pool : pools) {
            while (Nanos.now() < deadline && !pool.everyIdleWorkerFollows()) {
                LockSupport.parkNanos(Nanos.MILLI / 10);
            }
        }
    }

    private boolean everyIdleWorkerFollows() {
        for (WorkerState state : workers()) {
            Staffing follows = state.follows;
            if (!state.running() && follows != null && follows.getClass() != staffing.getClass()) {
                return false;
            }
        }
        return true;
    }

    /** A size, the rejection handler or the source of the tasks has changed. A pool that has lost its kind stops lending now. */
    public synchronized void reshape() {
        PoolShape own = adapter.shape();
        PoolShape read = own == null ? null : source.classify(own);
        if (read != null && !read.equals(shape)) {
            int extra = ceiling - shape.size();
            boolean demoted = read.kind().compareTo(shape.kind()) < 0;
            shape = read;
            follow(
                    demoted ? Plan.HSHA : plan,
                    (int) Math.min(Integer.MAX_VALUE, (long) read.size() + extra),
                    demoted ? 0 : standingLoan);
            signal();
        }
    }

    /**
     * The agent's own code has thrown. The pool returns to HSHA at once, and stays there until the loop has taken the
     * fault. This may run with no stack or heap to spare, so it does not fail either.
     */
    public void fault(Throwable cause) {
        try {
            if (fault.compareAndSet(null, cause)) {
                signal();
                follow(Plan.HSHA, shape.size(), 0);
            }
        } catch (Throwable again) {
            // The loop finishes the job.
        }
    }

    public @Nullable Throwable takeFault() {
        return fault.getAndSet(null);
    }

    /** The loop's share of staffing: returns surplus loans, and mends whatever the task path could not. */
    public void review(long now) {
        for (Object worker : workerSet.deadWorkers()) {
            AgentThreads.run(() -> lifecycle.gone(worker));
        }
        if (shape.kind().lendable()) {
            heap.measure(this, now);
        }
        staffing.review(now);
        upkeep.requestWithoutAskingQueue();
    }

    /** Whether a worker that was there before the agent may have ended with no word. */
    public boolean hasDeadWorker() {
        return !routed() && !workerSet.deadWorkers().isEmpty();
    }

    /** Starts a resident for a pool that has work and no worker. */
    public void giveResident() {
        upkeep.startResident();
    }

    /** A borrowed worker has left, and that many remain. */
    void repaid(int loan) {
        if (loan == 0 && routed() && lifecycle.residents() > shape.core()) {
            upkeep.wakeWorkers();
            signal();
        }
        architectureCounts.notice();
    }

    boolean routed() {
        return shape.reach() == PoolShape.Reach.ROUTED;
    }

    /** The router has left HSHA by itself. */
    void flipped() {
        flips.incrementAndGet();
        backlogAtFlip = meter.quickBacklog();
        signal();
        architectureCounts.notice();
    }

    public long flips() {
        return flips.get();
    }

    public int backlogAtFlip() {
        return backlogAtFlip;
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
        if (name != null && !signalled.get() && signalled.compareAndSet(false, true)) {
            pools.signal(this);
        }
    }

    /** Something has happened: signals, if the loop had stopped looking. */
    public void rouse() {
        if (dozing) {
            signal();
        }
    }

    /** Whether a queued task can be left to the executor, with nobody to tell. */
    boolean needsNoCare() {
        return staffing instanceof HalfSyncHalfAsync && !dozing;
    }

    /** Whether the pool could run untended: someone is waiting on its queue, and no loan is out. */
    public boolean canDoze() {
        return lifecycle.loan() == 0
                && !upkeep.willWakeWorkers()
                && (!workerCounts.parkedWorkers.occupied() || workerCounts.ready() > 0);
    }

    /** True once, so that a pool which signals after its end is not taken for a new one. */
    public boolean claimForLoop() {
        boolean first = !claimed;
        claimed = true;
        return first;
    }

    /** The loop sets this, and then looks once more for work that came just before. */
    public void doze(boolean dozing) {
        if (this.dozing != dozing) {
            this.dozing = dozing;
        }
    }
}
