package io.safca.pool;

import io.safca.pool.limit.Budget;
import io.safca.protocol.Nanos;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the threads of returned loans for the next one, since a new thread may cost the application a session or a buffer. A
 * spare thread has left its executor in the ordinary way, and parks where it would have ended. Whoever takes it out of the stack,
 * under the monitor, alone decides whether it serves again or ends.
 *
 * <p>Spare threads never outlive the pool's residents, so they keep neither the JVM nor the executor alive.
 */
public final class SpareThreads {
    private static final long KEPT_FOR = 600 * Nanos.SECOND;

    /** In the whole JVM. With the borrowed threads they stay within the budget. */
    private static final AtomicInteger PARKED = new AtomicInteger();

    private static final ThreadLocal<@Nullable Spare> OWN = new ThreadLocal<>();

    /** Never added to. Most pools have no spare thread, and share it. */
    private static final ArrayDeque<Spare> NONE = new ArrayDeque<>(0);

    private final Pool pool;
    private final Budget budget;
    private ArrayDeque<Spare> stack = NONE;
    private volatile boolean wanted;

    SpareThreads(Pool pool, Budget budget) {
        this.pool = pool;
        this.budget = budget;
    }

    /** Whether the pool may borrow again. If not, the spare threads end. */
    public void keep(boolean keep) {
        if (wanted != keep) {
            wanted = keep;
            release();
        }
    }

    public synchronized int count() {
        return stack.size();
    }

    /** Ends the threads that are spare now. */
    public void release() {
        for (Spare spare = take(); spare != null; spare = take()) {
            spare.wake(false);
        }
    }

    /** The current thread has taken a loan back, and is on its way out of the executor. */
    void leaving() {
        if (wanted) {
            Spare spare = OWN.get();
            if (spare == null || spare.home != this) {
                spare = new Spare(this);
                OWN.set(spare);
            }
            spare.left = true;
        }
    }

    /** At the end of a worker's loop. Null unless the caller is to run that loop again for as long as {@link Spare#awaitLoan} says. */
    public static @Nullable Spare returning(Runnable loop, @Nullable Pool pool) {
        Spare spare = OWN.get();
        if (spare == null || spare.loop != null || spare.home.pool != pool) {
            return null;
        }
        spare.loop = loop;
        return spare;
    }

    /** Makes a spare thread a worker again, as the caller asked. False if there is none, or the executor refuses. */
    boolean resume(@Nullable Runnable firstTask) {
        Spare spare = take();
        if (spare == null) {
            return false;
        }
        Object worker = null;
        try {
            worker = pool.adapter().readmit(spare.thread, Objects.requireNonNull(spare.loop), firstTask);
            if (worker != null) {
                pool.lifecycle().resumed(worker, firstTask);
            }
        } catch (Throwable e) {
            pool.fault(e); // The worker may have the task by now, so the caller must hear that it started.
        } finally {
            spare.wake(worker != null);
        }
        return worker != null;
    }

    private synchronized @Nullable Spare take() {
        Spare spare = stack.poll();
        if (spare != null) {
            PARKED.decrementAndGet();
        }
        return spare;
    }

    /** The conditions are read under the monitor, so whoever changes one and then releases finds this thread. */
    private synchronized boolean offer(Spare spare) {
        boolean kept = wanted
                && pool.lifecycle().residents() > 0
                && !pool.ended()
                && budget.available(false)
                && PARKED.get() + budget.drawn() < budget.configured();
        if (kept) {
            stack = stack == NONE ? new ArrayDeque<>() : stack;
            stack.push(spare);
            PARKED.incrementAndGet();
        }
        return kept;
    }

    private synchronized boolean withdraw(Spare spare) {
        boolean found = stack.remove(spare);
        if (found) {
            PARKED.decrementAndGet();
        }
        return found;
    }

    /** One thread, from its first returned loan to its end. */
    public static final class Spare {
        private final SpareThreads home;
        private final Thread thread = Thread.currentThread();
        private @Nullable Runnable loop;
        private boolean left;

        /** Null while it waits to hear whether it serves again. */
        private volatile @Nullable Boolean serves;

        private Spare(SpareThreads home) {
            this.home = home;
        }

        /** Parks until the thread is a worker again, or is to end. It does not throw. */
        public boolean awaitLoan() {
            boolean again = left;
            left = false;
            serves = null;
            try {
                if (!again || !home.offer(this)) {
                    return false;
                }
            } catch (Throwable e) {
                return false;
            }
            long until = Nanos.now() + KEPT_FOR;
            Boolean answer;
            while ((answer = serves) == null) {
                if (Nanos.now() >= until && home.withdraw(this)) {
                    return false;
                }
                Thread.interrupted(); // An executor that has stopped interrupts its workers again.
                LockSupport.parkNanos(home, Math.max(Nanos.MILLI, until - Nanos.now()));
            }
            return answer;
        }

        private void wake(boolean serve) {
            serves = serve;
            LockSupport.unpark(thread);
        }
    }
}
