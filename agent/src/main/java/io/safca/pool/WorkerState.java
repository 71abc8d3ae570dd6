package io.safca.pool;

import io.safca.call.OutboundCalls;
import io.safca.protocol.Nanos;
import io.safca.thread.WeakIdentityTable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One worker of one pool, resident or borrowed. The thread that starts the worker fills this in, and from then on
 * its plain fields belong to the worker, except while it is among the {@link ParkedWorkers}, whose monitor then guards them.
 */
public final class WorkerState {
    private static final WeakIdentityTable<WorkerState> BY_THREAD = new WeakIdentityTable<>();

    /** A quicker way to most states, by the thread's hash. It is written with no lock, so a reader checks what it finds. */
    private static final @Nullable WorkerState[] RECENT = new WorkerState[4096];

    private static final VarHandle PHASE = phaseHandle();

    private final Pool pool;
    private final TaskMeter meter;
    private volatile boolean borrowed;

    /** Keeps threads that run a single task from all being timed. */
    private final int salt = ThreadLocalRandom.current().nextInt();

    /** The application's objects. A live worker holds them anyway; {@link #vacate} lets them go. */
    private volatile @Nullable Object executor;

    private volatile @Nullable Thread thread;
    private @Nullable Runnable timedTask;

    /** Twice the tasks completed, plus one while a task runs. The worker writes it with no fence. */
    private long phase;

    /** When the running task began; 0 if it is not being timed. */
    private volatile long startedAt;

    /** The meter's timing mask while the worker may take the short cut of HSHA, and otherwise 0. */
    private volatile int quickMask;

    private long waited;
    private boolean waitTaken;

    /** The phase of a task that is known to wait for one in this pool's queue. */
    private volatile long awaitsQueueInPhase = -1;

    /** The staffing that last told this worker what to do. */
    volatile @Nullable Staffing follows;

    /** When this worker was given a task that has not been in the queue; 0 if it never was. */
    long firstTaskAt;

    /** The task that the executor made this worker for, until the worker starts. */
    @Nullable
    Runnable firstTask;

    /** A task that a submitter has handed to this worker among the {@link ParkedWorkers}, until the worker takes it. */
    @Nullable
    Runnable handedTask;

    /** A task that the {@link LateTaskDeferral} has taken from the queue for this worker, and how long it had waited. */
    @Nullable
    Runnable polledTask;

    long polledWait;

    /** Whether this worker is counted in the {@link WorkerCounts}'s counter of the same name. */
    boolean ready;

    boolean onDuty;
    boolean onLoan;

    /** Whether its loan is for a virtual thread. */
    boolean virtual;

    /** Whether its thread may be a spare one, before this loan and after it. */
    boolean reusable = true;

    /** Whether its thread is older than this worker: a spare one, or one that was there before the agent. */
    volatile boolean oldThread;

    /** Whether {@link JobReports} has seen the running task begin. */
    boolean inTask;

    /** Whether the worker has a job that is the executor's own, such as waiting on a selector, and no task. */
    volatile boolean housekeeping;

    /** When the agent asked the executor for this worker. */
    long requestedAt;

    /** Whether the executor has made this worker. */
    boolean filled;

    volatile boolean parked;
    volatile boolean held;

    final TaskOutcome outcome = new TaskOutcome(this);

    private @Nullable Runnable atTaskEnd;

    /** Null until it makes one. */
    private volatile @Nullable OutboundCalls calls;

    WorkerState(Pool pool, boolean borrowed) {
        this.pool = pool;
        this.meter = pool.meter();
        this.borrowed = borrowed;
    }

    /** The worker that a thread last was. */
    public static @Nullable WorkerState of(Thread thread) {
        return BY_THREAD.get(thread);
    }

    /** The current thread's state, if it is a worker of that executor. */
    public static @Nullable WorkerState current(Object executor) {
        Thread thread = Thread.currentThread();
        WorkerState state = RECENT[slot(thread)];
        if (state == null || state.thread != thread) {
            state = of(thread);
        }
        return state != null && state.executor == executor ? state : null;
    }

    private static int slot(Thread thread) {
        return System.identityHashCode(thread) & (RECENT.length - 1);
    }

    public Pool pool() {
        return pool;
    }

    public @Nullable OutboundCalls calls() {
        return calls;
    }

    OutboundCalls openCalls() {
        OutboundCalls open = calls;
        if (open == null) {
            open = new OutboundCalls();
            calls = open;
        }
        return open;
    }

    public boolean isReady() {
        return ready;
    }

    public boolean borrowed() {
        return borrowed;
    }

    /** Whether the executor keeps this worker from the queue for a job of its own. */
    public boolean setAside() {
        return housekeeping && !running();
    }

    void carryLoan(boolean carries) {
        borrowed = carries;
        onLoan = carries;
    }

    public boolean hasOldThread() {
        return oldThread;
    }

    public @Nullable Thread thread() {
        return thread;
    }

    /** Odd while a task runs, and different for every task. */
    public long phase() {
        return (long) PHASE.getAcquire(this);
    }

    public boolean running() {
        return (phase() & 1) == 1;
    }

    /** When the running task began; 0 if that is not known. */
    public long startedAt() {
        return startedAt;
    }

    /** Whether its request waits at the server's hook. It is then off duty, and its task has not really begun. */
    public boolean isHeld() {
        return held;
    }

    /** Whether it runs a request within a slow endpoint's limit. */
    public boolean isLimited() {
        return outcome.isLimited();
    }

    /**
     * How long the request that has reached the hook waited in the queue; 0 if its task is not timed. A task goes on to read its
     * connection's further requests, which have not waited there.
     */
    long takeQueueWait() {
        long wait = startedAt == 0 || waitTaken ? 0 : waited;
        waitTaken = true;
        return wait;
    }

    /** The time for which its request was held counts as a wait. */
    void resume(long now) {
        long began = startedAt;
        if (began != 0) {
            waited += now - began;
            startedAt = now;
        }
        held = false;
    }

    /** Whether the running task waits for one that was found in this pool's queue. */
    public boolean awaitsQueuedTask() {
        return awaitsQueueInPhase == phase();
    }

    public void awaitsQueuedTask(long inPhase) {
        awaitsQueueInPhase = inPhase;
    }

    void occupy(Thread thread, Object executor) {
        this.thread = thread;
        this.executor = executor;
        BY_THREAD.put(thread, this);
        RECENT[slot(thread)] = this;
    }

    void vacate() {
        Thread last = thread;
        thread = null;
        executor = null;
        timedTask = null;
        firstTask = null;
        if (last != null && of(last) == this) {
            BY_THREAD.remove(last);
        }
        if (last != null && RECENT[slot(last)] == this) {
            RECENT[slot(last)] = null;
        }
    }

    public boolean hasRunTask() {
        return phase > 0;
    }

    boolean hasRunOneTask() {
        return phase == 2;
    }

    boolean skipsTiming(int mask) {
        return ((salt + (phase >> 1)) & mask) != 0;
    }

    void begin() {
        PHASE.setRelease(this, phase | 1);
    }

    void beginUntimed(@Nullable Runnable task) {
        begin();
        outcome.taskBegins(task, false);
    }

    /** Begins a task that was given to this worker, and has not been in the queue. */
    void beginGiven(Runnable task) {
        long now = Nanos.now();
        beginTimed(task, now, now - firstTaskAt);
    }

    void beginTimed(@Nullable Runnable task, long now, long waited) {
        this.timedTask = task;
        this.waited = waited;
        waitTaken = false;
        startedAt = now;
        begin();
        outcome.taskBegins(task, true);
    }

    /** The worker writes and then reads, as a switch does the other way round, so one of them closes a stale short cut. */
    void openShortCut(Staffing followed) {
        int mask = followed instanceof HalfSyncHalfAsync && !borrowed ? meter.quickMask() : 0;
        if (mask != quickMask) {
            quickMask = mask;
            if (followed != pool.staffing() || mask != meter.quickMask()) {
                closeShortCut();
            }
        }
    }

    void closeShortCut() {
        quickMask = 0;
    }

    /** Ends the running task if it is untimed and the pool is still in HSHA, so that the worker simply takes the next. */
    boolean finishQuickly() {
        if (startedAt != 0 || quickMask == 0) {
            return false;
        }
        PHASE.setRelease(this, (phase + 1) & ~1L);
        return true;
    }

    /** Begins a task unless the meter wants to know of it. */
    boolean beginQuickly() {
        if (!skipsTiming(quickMask)) {
            return false;
        }
        begin();
        return true;
    }

    /** Has the worker, which is the caller, run an action as its present task ends, in place of any earlier one. */
    public void atTaskEnd(Runnable action) {
        atTaskEnd = action;
        closeShortCut();
    }

    /** Ends the running task, if there is one. */
    public void finish(boolean threw) {
        Runnable action = atTaskEnd;
        if (action != null) {
            atTaskEnd = null;
            action.run();
        }
        if ((phase & 1) == 0) {
            return;
        }
        PHASE.setRelease(this, phase + 1);
        long began = startedAt;
        Runnable task = timedTask;
        timedTask = null;
        boolean failed = threw || (task != null && pool.adapter().hasFailed(task));
        if (began != 0) {
            startedAt = 0;
            meter.finished(task, waited, began, failed, outcome.isLimited());
        }
        outcome.taskEnds(failed);
    }

    private static VarHandle phaseHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(WorkerState.class, "phase", long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("WorkerState.phase", e);
        }
    }
}
