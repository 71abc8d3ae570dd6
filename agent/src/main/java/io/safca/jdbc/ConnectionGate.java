package io.safca.jdbc;

import io.safca.pool.Pool;
import io.safca.pool.WorkerState;
import io.safca.protocol.Nanos;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Where one pool's tasks wait before {@code getConnection}. A pool of 8 threads on 10 connections cannot deadlock when each
 * task takes a second one, but 10 threads can. So while a loan is out:
 *
 * <ul>
 *   <li>no more tasks hold or await connections of one group of sources than the pool could run without the loan;
 *   <li>once a task has been seen to take a second connection of a source, first connections leave one spare.
 * </ul>
 *
 * <p>A task that holds a connection never waits for a place. Waiters go in first come, first served, or as the loan ends.
 * One also goes on to the source when it is interrupted, or when the holders wait for it (see {@link GateInversion}). So does one
 * at a time when its line has stood still for the source's own timeout. With no loan the others would wait in the pool's queue, where
 * nothing times out, and a crowd would take every connection and then fail.
 *
 * <p>The lock guards every field, and the holders' and waiters' too. None of the application's code runs under it. No
 * thread of the agent's serves the gate: one waiter, the <em>watcher</em>, wakes often to look for those exceptions.
 */
final class ConnectionGate {
    private static final long WATCH_EVERY = 10 * Nanos.MILLI;

    /** The other waiters wake too, in case the watcher has failed. */
    private static final long WAKE_EVERY = 250 * Nanos.MILLI;

    /** For a source with no timeout. It is HikariCP's and Tomcat JDBC's default. */
    private static final long DEFAULT_TIMEOUT = 30 * Nanos.SECOND;

    private final ReentrantLock lock = new ReentrantLock();
    private final Set<ConnectionHolder> holders = new HashSet<>();
    private final List<Waiter> waiters = new ArrayList<>();
    private @Nullable Waiter watcher;
    private long watchedAt;

    /** Returns once the task may call the source. */
    void enter(ConnectionHolder holder, TrackedDataSource source) {
        if (isLent(holder.pool)) {
            source.readSettings();
        }
        lock.lock();
        try {
            // Asked again, since a loan that has begun meanwhile may have taken every place.
            if (isLent(holder.pool) && holder.mustLeaveSpare() && !source.isLockedByCaller()) {
                await(new Waiter(holder, source, lock.newCondition()));
            } else {
                pass(holder, source);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Changes what a task holds, and lets in whoever that makes room for. */
    void update(ConnectionHolder holder, Runnable change) {
        lock.lock();
        try {
            change.run();
            if (holder.isIdle()) {
                holders.remove(holder);
            }
            admitInOrder();
        } finally {
            lock.unlock();
        }
    }

    private void await(Waiter waiter) {
        waiters.add(waiter);
        try {
            admitInOrder();
            while (!waiter.admitted) {
                watcher = watcher == null ? waiter : watcher;
                waiter.woken.awaitNanos(watcher == waiter ? WATCH_EVERY : WAKE_EVERY);
                long now = Nanos.now();
                if (!waiter.admitted && waiter.callSite == 0 && now - waiter.movedAt >= WAKE_EVERY) {
                    waiter.noteCallSite();
                }
                if (now - watchedAt >= WATCH_EVERY) {
                    watchedAt = now;
                    watch(now);
                }
            }
        } catch (InterruptedException e) {
            admit(waiter);
            Thread.currentThread().interrupt(); // The source answers it in its own way.
        } finally {
            waiters.remove(waiter);
            watcher = watcher == waiter ? null : watcher;
            if (watcher == null && !waiters.isEmpty()) {
                waiters.get(0).woken.signal();
            }
        }
    }

    private void admitInOrder() {
        if (waiters.isEmpty()) {
            return;
        }
        Pool pool = waiters.get(0).holder.pool;
        boolean lent = isLent(pool);
        int places = places(pool);
        List<Waiter> refused = new ArrayList<>();
        for (Waiter waiter : List.copyOf(waiters)) {
            if (refused.stream().anyMatch(waiter::waitsLike)) {
                continue;
            }
            if (lent && !hasRoom(waiter, places)) {
                refused.add(waiter);
            } else {
                admitAndMove(waiter);
            }
        }
    }

    private boolean hasRoom(Waiter waiter, int places) {
        TrackedDataSource group = waiter.source.group();
        int inGroup = 0;
        int atSource = 0;
        for (ConnectionHolder holder : holders) {
            if (holder != waiter.holder && holder.isIn(group)) {
                inGroup++;
                atSource += holder.checkoutsOf(waiter.source) > 0 ? 1 : 0;
            }
        }
        return (!waiter.needsPlace || inGroup < places) && atSource < waiter.source.mostHolders();
    }

    private void watch(long now) {
        admitInOrder();
        for (Waiter waiter : List.copyOf(waiters)) {
            long timeout = waiter.source.timeout();
            boolean stoodStill = now - waiter.movedAt >= (timeout > 0 ? timeout : DEFAULT_TIMEOUT);
            if (stoodStill && (timeout == 0 || !isOverfull(waiter))) {
                admitAndMove(waiter);
            }
        }
        for (TrackedDataSource group :
                waiters.stream().map(each -> each.source.group()).distinct().toList()) {
            GateInversion inversion = GateInversion.find(
                    holders.stream().filter(each -> each.isIn(group)).toList(),
                    waiters.stream()
                            .filter(each -> each.source.group() == group)
                            .toList(),
                    lock,
                    now);
            if (inversion != null && inversion.standstill()) {
                admitAndMove(inversion.awaited());
            } else if (inversion != null) {
                waiters.remove(inversion.awaited());
                waiters.add(0, inversion.awaited());
            }
        }
    }

    /** Whether a task has gone in beyond the places, and is still there. */
    private boolean isOverfull(Waiter waiter) {
        TrackedDataSource group = waiter.source.group();
        return waiter.needsPlace
                && holders.stream().filter(each -> each.isIn(group)).count() > places(waiter.holder.pool);
    }

    private void admitAndMove(Waiter waiter) {
        admit(waiter);
        long now = Nanos.now();
        for (Waiter other : waiters) {
            if (other.needsPlace == waiter.needsPlace && other.source.group() == waiter.source.group()) {
                other.movedAt = now;
            }
        }
    }

    private void admit(Waiter waiter) {
        if (!waiter.admitted) {
            pass(waiter.holder, waiter.source);
            waiter.admitted = true;
            waiters.remove(waiter);
            waiter.woken.signal();
        }
    }

    private void pass(ConnectionHolder holder, TrackedDataSource source) {
        holders.add(holder);
        holder.calls(source);
    }

    /** An operator's standing loan counts as size. */
    private static boolean isLent(Pool pool) {
        return pool.lifecycle().loan() > pool.standingLoan();
    }

    /** How many tasks the pool runs at once with no loan. Jetty's size includes its acceptors and selectors. */
    private static int places(Pool pool) {
        long places = (long) pool.shape().size() + pool.standingLoan();
        for (WorkerState state : pool.workers()) {
            places -= state.setAside() ? 1 : 0;
        }
        return (int) Math.max(1, Math.min(Integer.MAX_VALUE, places));
    }
}
