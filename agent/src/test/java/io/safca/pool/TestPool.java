package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** An application's executor that follows a setup from its first task, and checks at its end that nothing is left over. */
class TestPool extends ThreadPoolExecutor {
    static final int SIZE = 3;
    static final int CAPACITY = 5;

    /** From the size to the ceiling. */
    static final int HEADROOM = 3;

    static {
        WovenJvm.POOLS.expunge(); // Weaves the executor before this one is constructed.
    }

    final Queue<Thread> threads = new ConcurrentLinkedQueue<>();

    /** What has killed a thread. A test that expects something takes it out. */
    final Queue<Throwable> uncaught = new ConcurrentLinkedQueue<>();

    final AtomicInteger terminations = new AtomicInteger();
    private final List<Gate> gates = new CopyOnWriteArrayList<>();
    private final AtomicLong clock = new AtomicLong();
    private volatile StaffingSetup setup;

    TestPool(StaffingSetup setup) {
        this(setup, SIZE, SIZE, new ArrayBlockingQueue<>(CAPACITY));
    }

    @SuppressWarnings("this-escape")
    TestPool(StaffingSetup setup, int core, int maximum, BlockingQueue<Runnable> queue) {
        super(core, maximum, 1, HOURS, queue);
        this.setup = setup;
        setThreadFactory(this::newThread);
        WovenJvm.OPEN.add(this);
    }

    final Thread newThread(Runnable worker) {
        Thread thread = new Thread(worker, "tested-1");
        recordUncaught(thread);
        threads.add(thread);
        return thread;
    }

    final void recordUncaught(Thread thread) {
        thread.setUncaughtExceptionHandler((killed, cause) -> uncaught.add(cause));
    }

    @Override
    protected void terminated() {
        terminations.incrementAndGet();
    }

    Pool pool() {
        return WovenJvm.POOLS.of(this);
    }

    void named(Pool pool) {
        if (pool == pool()) {
            follow(setup);
        }
    }

    void follow(StaffingSetup next) {
        setup = next;
        pool().follow(next.plan, pool().shape().size() + HEADROOM, 0);
    }

    void switchTo(StaffingSetup next) {
        follow(next);
        settle();
    }

    /** Starts the residents, and waits until each is where the setup puts an idle one. */
    TestPool start() {
        prestartAllCoreThreads();
        settle();
        return this;
    }

    void settle() {
        await().until(() -> pool().workers().stream().allMatch(state -> state.running() || rests(state)));
    }

    private boolean rests(WorkerState state) {
        Thread thread = state.thread();
        Staffing follows = state.follows;
        return thread != null
                && follows != null
                && follows.getClass() == pool().staffing().getClass()
                && (thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.TIMED_WAITING);
    }

    /** Stands in for the loop, on a clock that gains a second at every look. */
    void reviewUntil(BooleanSupplier state) {
        await().until(() -> {
            pool().review().run(clock.addAndGet(Nanos.SECOND));
            return state.getAsBoolean();
        });
    }

    Gate gate() {
        Gate gate = new Gate();
        gates.add(gate);
        return gate;
    }

    /** Starts tasks one after the other, so that none has to wait in the queue. */
    Gate hold(int tasks) {
        Gate gate = gate();
        for (int i = 1; i <= tasks; i++) {
            execute(gate);
            gate.awaitEntered(i);
        }
        return gate;
    }

    /** Has every worker that the setup allows run a task, and {@link #CAPACITY} more tasks wait. */
    Gate fill() {
        int size = pool().shape().size();
        int busy = (int) pool().workers().stream().filter(WorkerState::running).count();
        int workers = setup.mostRunning(size) - busy;
        int unasked = Math.min(workers, size - busy);
        Gate gate = hold(unasked);
        for (int i = unasked; i < workers + CAPACITY; i++) {
            offerInTurn(gate);
        }
        gate.awaitEntered(workers);
        return gate;
    }

    /** {@code execute} never waits for a worker that is on its way to the queue, so this does. */
    void offerInTurn(Runnable task) {
        await().until(() -> getQueue().isEmpty()
                || (pool().workerCounts().ready() == 0 && pool().staffing().source(0) != Staffing.Source.LOAN));
        execute(task);
    }

    /** The same, with an empty queue. */
    Gate occupy() {
        Gate gate = fill();
        getQueue().clear();
        return gate;
    }

    long liveThreads() {
        return threads.stream().filter(Thread::isAlive).count();
    }

    void finish() {
        try {
            gates.forEach(Gate::open);
            shutdown();
            await().until(this::isTerminated);
            await().until(() -> liveThreads() == 0);
            assertThat(terminations).hasValue(1);
            assertThat(uncaught).isEmpty();
            assertThat(getQueue()).isEmpty();
            if (pool() != null) {
                assertThat(pool().takeFault()).isNull();
                await().untilAsserted(this::assertNothingIsCounted);
            }
        } finally {
            WovenJvm.OPEN.remove(this);
            shutdownNow();
        }
    }

    private void assertNothingIsCounted() {
        assertThat(pool().workers()).isEmpty();
        assertThat(pool().lifecycle().loan()).as("loan").isZero();
        assertThat(pool().lifecycle().residents()).as("residents").isZero();
        assertThat(pool().workerCounts().ready()).as("ready").isZero();
        assertThat(pool().workerCounts().onDuty()).as("on duty").isZero();
    }
}
