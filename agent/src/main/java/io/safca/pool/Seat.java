package io.safca.pool;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One worker of one pool, resident or borrowed. The thread that starts the worker fills the seat in, and from then on
 * its plain fields belong to the worker, except while it is on the {@link Bench}, whose monitor then guards them.
 */
public final class Seat {
    private static final WeakIdentityTable<Seat> BY_THREAD = new WeakIdentityTable<>();

    /** A quicker way to most seats, by the thread's hash. It is written with no lock, so a reader checks what it finds. */
    private static final @Nullable Seat[] RECENT = new Seat[4096];

    private static final VarHandle PHASE = phaseHandle();

    private final Pool pool;
    private final Meter meter;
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
    private volatile long queuedPlace;
    private volatile long queuedInPhase = -1;

    /** The staffing that last told this worker what to do. */
    volatile @Nullable Staffing follows;

    /** When the executor made this worker for a task of its own; 0 if it came empty-handed. */
    long firstTaskAt;

    /** That task, until the worker starts it. */
    @Nullable
    Runnable firstTask;

    /** Whether this worker is counted in the {@link Crew}'s counter of the same name. */
    boolean ready;

    boolean onDuty;
    boolean onLoan;

    /** Whether its loan is for a virtual thread. */
    boolean virtual;

    /** Whether {@link Shifts} has seen the running task begin. */
    boolean inTask;

    /** Whether the worker has a job that is the executor's own, such as waiting on a selector, and no task. */
    volatile boolean housekeeping;

    /** Whether the executor has made a worker for this seat. */
    boolean filled;

    volatile boolean benched;

    final TaskOutcome outcome = new TaskOutcome();

    private @Nullable Runnable atTaskEnd;

    Seat(Pool pool, boolean borrowed) {
        this.pool = pool;
        this.meter = pool.meter();
        this.borrowed = borrowed;
    }

    /** The seat that a thread last took. */
    public static @Nullable Seat of(Thread thread) {
        return BY_THREAD.get(thread);
    }

    /** The current thread's seat, if it is a worker of that executor. */
    public static @Nullable Seat current(Object executor) {
        Thread thread = Thread.currentThread();
        Seat seat = RECENT[slot(thread)];
        if (seat == null || seat.thread != thread) {
            seat = of(thread);
        }
        return seat != null && seat.executor == executor ? seat : null;
    }

    private static int slot(Thread thread) {
        return System.identityHashCode(thread) & (RECENT.length - 1);
    }

    public Pool pool() {
        return pool;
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

    /** Whether the running task put a task in this pool's queue that is still there. */
    public boolean hasTaskInQueue() {
        return queuedInPhase == phase() && meter.holds(queuedPlace);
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

    boolean hasRunTask() {
        return phase > 0;
    }

    boolean skipsTiming(int mask) {
        return ((salt + (phase >> 1)) & mask) != 0;
    }

    void queued(long place) {
        queuedPlace = place;
        queuedInPhase = phase;
    }

    void begin() {
        PHASE.setRelease(this, phase | 1);
    }

    void beginTimed(@Nullable Runnable task, long now, long waited) {
        this.timedTask = task;
        this.waited = waited;
        startedAt = now;
        begin();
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
        if (began != 0) {
            Runnable task = timedTask;
            timedTask = null;
            startedAt = 0;
            meter.finished(
                    task,
                    waited,
                    began,
                    threw || (task != null && pool.adapter().hasFailed(task)));
        }
    }

    private static VarHandle phaseHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Seat.class, "phase", long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Seat.phase", e);
        }
    }
}
