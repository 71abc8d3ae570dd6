package io.safca.pool;

import io.safca.model.Sample.Finished;
import io.safca.pool.source.Receiver;
import io.safca.protocol.Nanos;
import io.safca.thread.BackgroundTask;
import io.safca.timing.Rings;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts and times a pool's tasks. At high rates a task costs its submitter at most one atomic increment, and its worker none.
 *
 * <p>A task's place is its number among the tasks that entered the queue. The queue's head is at the place {@code
 * arrived - length}, which stays true when the application removes tasks. Where the length cannot be read cheaply,
 * workers count their takes instead, and that count is mended whenever the queue is found empty.
 */
public final class TaskMeter {
    /** Up to this many tasks a second, every one is timed. */
    private static final double ORDINARY_RATE = 10_000;

    /** A loan is judged by how many tasks ran beside each, which a sample does not show. */
    private static final int RATE_UNDER_A_LOAN = 100_000;

    /** Above that, at most this many a second are. */
    private static final double SAMPLED_RATE = 2_500;

    private static final long PACING_TIME = 100 * Nanos.MILLI;
    private static final long ASK_EVERY = 20 * Nanos.MILLI;

    private static final VarHandle COUNT = MethodHandles.arrayElementVarHandle(long[].class);

    /** Three places in the middle of {@code counts}, whose others keep submitters' writes off the workers' cache lines. */
    private static final int OFFERS = 7;

    private static final int NOT_QUEUED = 8;
    private static final int DISPATCHED = 9;

    /** These count what submitters do too, and so may share those lines. */
    private static final int NOT_OFFERED = 10;

    private static final int REJECTED = 6;

    private static final int OFFER_THAT_PICKS_DISPATCHER = 100;
    private static final WeakReference<@Nullable Thread> NOBODY = new WeakReference<>(null);

    private static final AtomicReferenceFieldUpdater<TaskMeter, @Nullable Rings> RINGS =
            AtomicReferenceFieldUpdater.newUpdater(TaskMeter.class, Rings.class, "rings");

    private final Pool pool;
    private final Adapter adapter;
    private final long[] counts = new long[17];
    private final AtomicLong taken = new AtomicLong();
    private final boolean countsTakes;

    /** Null from {@link #releaseRings} to the next task. */
    private volatile @Nullable Rings rings = new Rings();

    /** Many pools have one submitter. This is a guess at it, made once; it alone writes its count, and so needs no atomic. */
    private volatile WeakReference<@Nullable Thread> dispatcher = NOBODY;

    /** One less than a power of eight: one task in that many is timed. */
    private volatile int timingMask;

    /** Null unless the pool has a deadline. It reorders the queue, and so knows the waits better than the places do. */
    private volatile @Nullable LateTaskDeferral deferral;

    /** The loop's. */
    private long pacedTasks;

    private long pacedTime;
    private long askedAt = -ASK_EVERY;

    private @Nullable BackgroundTask asking;

    /** The tasks that the queue last said it had, as far as no count here shows them. */
    private volatile int answer;

    /** Where arrivals are not seen, how long the oldest of those tasks had then been due. */
    private volatile long overdueBy;

    TaskMeter(Pool pool, Adapter adapter) {
        this.pool = pool;
        this.adapter = adapter;
        this.countsTakes = adapter.quickQueueLength() < 0;
        if (countsTakes) {
            counts[NOT_QUEUED] = -adapter.queueLength(); // What was waiting before the agent came.
        }
    }

    /** Before a task is offered to the queue, since a worker may take it before the offer returns. */
    void offering(Object task) {
        long place = countOffer() - count(NOT_QUEUED);
        if ((place & (timingMask >> 3)) == 0) {
            Rings present = ringsForWriting();
            if (present != null) {
                present.arrivals().stamp(place, Nanos.now());
            }
            pool.source().submitted(task);
        }
    }

    /** Null if there is no spare. The task then goes untimed. */
    private @Nullable Rings ringsForWriting() {
        Rings present = rings;
        if (present != null) {
            return present;
        }
        RINGS.compareAndSet(this, null, Rings.takeSpare());
        return rings;
    }

    /** For the loop, once it has drained them. They come back if a task has slipped in meanwhile. */
    public void releaseRings(BooleanSupplier stillIdle) {
        Rings.keepSpares();
        Rings released = RINGS.getAndSet(this, null);
        if (!stillIdle.getAsBoolean()) {
            RINGS.compareAndSet(this, null, released);
        }
    }

    private long waitOf(long place, long arrived, long now) {
        Rings present = rings;
        return present == null ? 0 : present.arrivals().waitOf(place, arrived, now);
    }

    /** Returns how many came before. Two offers at one moment may get the same number, which only costs a place its stamp. */
    private long countOffer() {
        if (dispatcher.refersTo(Thread.currentThread())) {
            long own = counts[DISPATCHED];
            COUNT.setRelease(counts, DISPATCHED, own + 1);
            return own + count(OFFERS);
        }
        long shared = increment(OFFERS);
        if (shared == OFFER_THAT_PICKS_DISPATCHER) {
            dispatcher = new WeakReference<>(Thread.currentThread());
        }
        return shared + count(DISPATCHED);
    }

    private long offers() {
        return count(OFFERS) + count(DISPATCHED);
    }

    private long increment(int which) {
        return (long) COUNT.getAndAdd(counts, which, 1L);
    }

    private long count(int which) {
        return (long) COUNT.getVolatile(counts, which);
    }

    /** The task that was being offered did not enter the queue. */
    void notQueued() {
        increment(NOT_QUEUED);
    }

    /** Something has taken a place in the queue that is not to be counted as submitted. */
    void queuedUncounted() {
        COUNT.getAndAdd(counts, NOT_QUEUED, -1L);
    }

    /** A task was submitted that the executor never offered to its queue. */
    public void notOffered() {
        increment(NOT_OFFERED);
        pool.source().submitted(null);
        pool.loopSignal().raiseIfSuspended();
    }

    /** The task is null where the executor does not say which it was. */
    public void rejected(@Nullable Object task) {
        increment(REJECTED);
        pool.loopSignal().raiseIfSuspended();
        Receiver receiver = Receiver.current();
        if (receiver != null) {
            receiver.rejected();
        }
        TaskListener listener = pool.listener();
        if (listener != null) {
            listener.rejected(task);
        }
    }

    /** The mask by which a worker can tell that {@link #took} would do nothing for a task but begin it; 0 if it cannot. */
    int quickMask() {
        return countsTakes || deferral != null ? 0 : timingMask;
    }

    @Nullable
    LateTaskDeferral deferral() {
        return deferral;
    }

    /** For the loop. Tasks that have waited longer than that go behind the others; with 0, none does. */
    public void deferAfter(long longestWait, long now) {
        LateTaskDeferral present = deferral;
        if (longestWait == 0 || !pool.routed() || !adapter.keepsOrder()) {
            deferral = null;
        } else if (present == null) {
            deferral = new LateTaskDeferral(adapter, longestWait);
            pool.closeShortCuts();
        } else {
            present.review(longestWait, now);
        }
    }

    /** A worker has taken a task from the queue. */
    void took(WorkerState state, Runnable task) {
        tookUncounted();
        if (state.skipsTiming(timingMask)) {
            state.beginUntimed(task);
        } else {
            int length = quickBacklog();
            long now = Nanos.now();
            long arrived = arrived();
            state.beginTimed(
                    task,
                    now,
                    state.polledTask == task ? state.polledWait : waitOf(arrived - length - 1, arrived, now));
            pool.loopSignal().raiseIfSuspended();
        }
    }

    void tookUncounted() {
        if (countsTakes) {
            taken.incrementAndGet();
        }
    }

    /** A worker starts a task that has not been in the queue, as far as is known. */
    void began(WorkerState state) {
        if (state.skipsTiming(timingMask)) {
            state.beginUntimed(null);
        } else {
            state.beginTimed(null, Nanos.now(), 0);
            pool.loopSignal().raiseIfSuspended();
        }
    }

    void finished(@Nullable Runnable task, long waited, long startedAt, boolean failed, boolean limited) {
        long now = Nanos.now();
        addTiming(now, waited, startedAt, failed, limited);
        TaskListener listener = pool.listener();
        if (listener != null) {
            listener.ended(task, waited, now - startedAt, failed);
        }
    }

    /** A task has ended that had a thread of its own, and no worker. No listener hears of it. */
    public void ranOnOwnThread(long startedAt) {
        addTiming(Nanos.now(), 0, startedAt, false, false);
    }

    private void addTiming(long now, long waited, long startedAt, boolean failed, boolean limited) {
        Rings present = ringsForWriting();
        if (present != null
                && present.timings().add(now, waited, now - startedAt, failed, pool.architecture(), limited)) {
            pool.signal();
        }
    }

    /** Whether {@link #backlog} calls the application's queue. */
    public boolean asksQueue() {
        return countsTakes;
    }

    /** The tasks that wait in the queue, for the paths that lend. */
    public int backlog() {
        if (countsTakes) {
            return adapter.queueIsEmpty() ? 0 : Math.max(1, quickBacklog());
        }
        return pool.shape().seesArrivals() ? adapter.quickQueueLength() : answer;
    }

    /** The same with no call into the application, so only an estimate where takes are counted. */
    public int quickBacklog() {
        return countsTakes ? (int) Math.max(0, arrived() - taken.get()) : adapter.quickQueueLength();
    }

    private long arrived() {
        return offers() - count(NOT_QUEUED);
    }

    public long oldestWait(long now) {
        if (!pool.shape().seesArrivals()) {
            return overdueBy;
        }
        int length = quickBacklog();
        long arrived = arrived();
        LateTaskDeferral reordering = deferral;
        if (length > 0 && reordering != null) {
            return reordering.oldestWait(now);
        }
        return length == 0 ? 0 : waitOf(arrived - length, arrived, now);
    }

    long offered() {
        return offers() + count(NOT_OFFERED);
    }

    long rejections() {
        return count(REJECTED);
    }

    /** The tasks timed since the last call. One caller at a time. */
    public List<Finished> drain() {
        Rings.refillSpares();
        Rings present = rings;
        return present == null ? List.of() : present.timings().drain();
    }

    /** How many tasks each timed one stands for. */
    public int stride() {
        return timingMask + 1;
    }

    /** Fits the sampling to the rate of tasks. A clump is not a rate, so the loop's short looks are added up first. */
    public void pace(long tasks, long elapsed) {
        pacedTasks += tasks;
        pacedTime += elapsed;
        if (pacedTime < PACING_TIME && pacedTasks < ORDINARY_RATE) {
            return;
        }
        double rate = Nanos.perSecond(pacedTasks, pacedTime);
        pacedTasks = 0;
        pacedTime = 0;
        int stride = 1;
        boolean judged = pool.lifecycle().loan() > pool.standingLoan();
        while (rate > (judged ? RATE_UNDER_A_LOAN : ORDINARY_RATE) && rate / stride > SAMPLED_RATE) {
            stride *= 8;
        }
        timeOneIn(stride);
    }

    /** Only a timed task's end and wait are seen, so every task is timed while someone listens for ends, or requests have a deadline. */
    synchronized void timeOneIn(int stride) {
        TaskListener listener = pool.listener();
        int mask = (listener != null && listener.hearsEnds()) || pool.requests().haveDeadline() ? 0 : stride - 1;
        if (timingMask != mask) {
            timingMask = mask;
            pool.closeShortCuts();
        }
    }

    /**
     * The backlog, for the loop. Where only the queue knows it, a background task asks, since the queue may be the application's code, or be
     * locked by it. So there the answer is an estimate, or one look old.
     */
    public int sampledBacklog() {
        boolean seesArrivals = pool.shape().seesArrivals();
        long now = Nanos.now();
        if ((countsTakes || !seesArrivals) && now - askedAt >= ASK_EVERY) {
            askedAt = now;
            asking = asking != null ? asking : new BackgroundTask(this::askQueue);
            asking.request();
        }
        return seesArrivals ? Math.max(quickBacklog(), answer) : answer;
    }

    /** It also mends the count of takes. */
    private void askQueue() {
        int before = answer;
        long arrived = arrived();
        if (!pool.shape().seesArrivals()) {
            answer = adapter.queueLength();
            overdueBy = answer == 0 ? 0 : adapter.overdueBy();
        } else if (!adapter.queueIsEmpty()) {
            answer = quickBacklog() == 0 ? 1 : 0; // The application has added to its queue directly.
        } else {
            answer = 0;
            if (arrived == arrived()) {
                taken.set(arrived);
            }
        }
        if (before == 0 && answer > 0) {
            pool.signal();
        }
    }
}
