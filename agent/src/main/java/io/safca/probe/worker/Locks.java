package io.safca.probe.worker;

import io.safca.model.Sample.Blocked;
import io.safca.protocol.Text;
import io.safca.thread.ThreadFacts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Who holds the lock that a thread waits for. Following owners one by one does not stop the JVM, as a full search would. */
final class Locks {
    static final String HELD_BY = " held by ";

    private static final int OWNER_FRAMES = 64;
    private static final boolean HAS_VIRTUAL_THREADS = Runtime.version().feature() >= 19;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private Locks() {}

    /**
     * The threads are read one after the other, so two that take turns at a lock can look like a cycle. It is one only if each,
     * read a second time, has not begun another wait.
     */
    static Blocked inspect(Thread thread) {
        ThreadInfo waiter = THREADS.getThreadInfo(ThreadFacts.id(thread));
        if (waiter == null || waiter.getLockOwnerId() < 0) {
            return Blocked.UNKNOWN;
        }
        Map<Long, Long> waitsBegun = new HashMap<>();
        Set<Long> confirmed = new HashSet<>();
        while (waiter != null && waiter.getLockOwnerId() > 0 && waiter.getThreadState() != Thread.State.TIMED_WAITING) {
            long begun = waiter.getBlockedCount() + waiter.getWaitedCount();
            Long before = waitsBegun.put(waiter.getThreadId(), begun);
            if (before != null && before != begun) {
                break;
            }
            if (before != null && !confirmed.add(waiter.getThreadId())) {
                return Blocked.DEADLOCKED;
            }
            waiter = THREADS.getThreadInfo(waiter.getLockOwnerId());
        }
        return Blocked.ON_LOCK;
    }

    /** {@code ReentrantLock}, for the synchroniser inside one. */
    private static String lockName(String className) {
        return Text.plain(className.substring(className.lastIndexOf('.') + 1).replaceFirst("\\$\\w*Sync$", ""));
    }

    /** The lock that a thread waits for, its owner, and where that is; null if it waits for no lock that has an owner. */
    static @Nullable String describeWait(Thread thread) {
        ThreadInfo waiter = THREADS.getThreadInfo(thread.getId());
        if (waiter == null || waiter.getLockOwnerName() == null || waiter.getLockInfo() == null) {
            return null;
        }
        return "for a " + lockName(waiter.getLockInfo().getClassName()) + HELD_BY + describeOwner(thread, waiter)
                + (inspect(thread) == Blocked.DEADLOCKED ? " (deadlock)" : "");
    }

    private static String describeOwner(Thread thread, ThreadInfo waiter) {
        ThreadInfo owner =
                waiter.getLockOwnerId() < 1 ? null : THREADS.getThreadInfo(waiter.getLockOwnerId(), OWNER_FRAMES);
        String name = waiter.getLockOwnerName();
        if (owner != null) {
            // Before JDK 24 a virtual thread's monitors are its carrier's, which is shown as waiting for it.
            boolean carrier = owner.getLockInfo() != null
                    && owner.getLockInfo().getClassName().equals("java.lang.VirtualThread");
            return carrier
                    ? virtual(Objects.toString(owner.getLockOwnerName(), ""), owner.getLockOwnerId())
                    : Text.quote(name) + ", which is at " + WorkerReport.frameOf(owner.getStackTrace());
        }
        // The bean knows no virtual thread and none that has ended, so only the thread itself can tell which it is.
        Thread holder = ownerOf(LockSupport.getBlocker(thread));
        if (holder == null || holder.getId() != waiter.getLockOwnerId()) {
            return Text.quote(name) + ", which has ended" + (HAS_VIRTUAL_THREADS ? " or is a virtual thread" : "");
        }
        return holder.isAlive()
                ? virtual(name, holder.getId()) + ", which is at " + WorkerReport.frameOf(holder.getStackTrace())
                : Text.quote(name) + ", which has ended";
    }

    private static String virtual(String name, long id) {
        return "the virtual thread " + (name.isEmpty() ? "#" + id : Text.quote(name));
    }

    /** Null if it has none by now, or the JDK's locks are not open to the agent. */
    private static @Nullable Thread ownerOf(@Nullable Object lock) {
        try {
            Method owner = AbstractOwnableSynchronizer.class.getDeclaredMethod("getExclusiveOwnerThread");
            return lock instanceof AbstractOwnableSynchronizer && owner.trySetAccessible()
                    ? (Thread) owner.invoke(lock)
                    : null;
        } catch (ReflectiveOperationException | SecurityException e) {
            return null;
        }
    }
}
