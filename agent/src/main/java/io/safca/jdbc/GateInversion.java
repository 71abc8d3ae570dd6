package io.safca.jdbc;

import io.safca.protocol.Nanos;
import io.safca.thread.Privileged;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Holders of connections that wait for a task which waits at the gate, such as one that loads a cache under a lock. With
 * no loan that task would have had a thread, and so a place. The gate must not be what stops it.
 *
 * @param awaited the waiter that should go in next
 * @param standstill whether no place will come free before it has, so that it goes in now
 */
record GateInversion(Waiter awaited, boolean standstill) {
    /** Holders that run may still be waiting, in the database, for those that do not. */
    private static final long STANDSTILL_AFTER = Nanos.SECOND;

    /** It ends the walk around a cycle of locks. */
    private static final int LONGEST_CHAIN = 8;

    private static final boolean KNOWS_OWNERS =
            ModuleLayer.boot().findModule("java.management").isPresent();

    /** Among the holders and waiters of one group of sources; null if there is none. */
    static @Nullable GateInversion find(
            List<ConnectionHolder> holders, List<Waiter> waiters, ReentrantLock gate, long now) {
        if (waiters.isEmpty()) {
            return null;
        }
        Map<Long, Waiter> byThread = new HashMap<>();
        waiters.forEach(waiter -> byThread.put(waiter.holder.thread.getId(), waiter));
        List<Thread> inside = holders.stream()
                .map(holder -> holder.thread)
                .filter(thread -> !byThread.containsKey(thread.getId()))
                .toList();
        boolean stalled = now - waiters.get(0).movedAt >= STANDSTILL_AFTER;
        Waiter owner = null;
        int blocked = 0;
        for (Thread thread : inside) {
            Waiter found =
                    KNOWS_OWNERS ? Privileged.<@Nullable Waiter>get(() -> lockOwner(thread, byThread, gate)) : null;
            if (found != null) {
                owner = owner == null ? found : owner;
                blocked++;
            }
        }
        if (owner != null) {
            return new GateInversion(owner, stalled || blocked == inside.size());
        }
        if (!stalled || !inside.stream().allMatch(GateInversion::awaitsFuture)) {
            return null;
        }
        Waiter guess = mostUnusual(waiters);
        return inside.size() < guess.source.safeHolders() ? new GateInversion(guess, true) : null;
    }

    /** The waiter that owns the lock for which a thread waits, directly or through other locks' owners. */
    private static @Nullable Waiter lockOwner(Thread thread, Map<Long, Waiter> waiters, ReentrantLock gate) {
        long id = thread.getState() == Thread.State.RUNNABLE ? -1 : thread.getId();
        for (int step = 0; id > 0 && step < LONGEST_CHAIN; step++) {
            ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(id);
            id = info == null ? -1 : info.getLockOwnerId();
            if (id == Thread.currentThread().getId() && gate.hasQueuedThreads()) {
                return null; // It may be the gate's lock, which the caller holds only to look.
            }
            if (waiters.containsKey(id)) {
                return waiters.get(id);
            }
        }
        return null;
    }

    private static boolean awaitsFuture(Thread thread) {
        return LockSupport.getBlocker(thread) instanceof Future<?>;
    }

    /**
     * A future does not say who will complete it, so this is a guess, and is followed only as far as the source has
     * connections to spare. Most waiters would do what the holders did. The one that they wait for came by another way, and
     * later.
     */
    private static Waiter mostUnusual(List<Waiter> waiters) {
        Map<Integer, Integer> alike = new HashMap<>();
        waiters.forEach(waiter -> alike.merge(waiter.callSite, 1, Integer::sum));
        alike.put(0, Integer.MAX_VALUE);
        Waiter rarest = waiters.get(0);
        for (Waiter waiter : waiters) {
            rarest = alike.getOrDefault(waiter.callSite, 0) <= alike.getOrDefault(rarest.callSite, 0) ? waiter : rarest;
        }
        return rarest;
    }
}
