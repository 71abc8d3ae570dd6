package io.safca.probe;

import io.safca.model.Sample.Blocked;
import io.safca.model.Text;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who holds the lock that a thread waits for. Following owners one by one does not stop the JVM, as a full search would. */
final class Locks {
    static final String HELD_BY = " held by ";

    private static final int OWNER_FRAMES = 64;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private Locks() {}

    static Blocked inspect(Thread thread) {
        ThreadInfo waiter = THREADS.getThreadInfo(thread.getId());
        if (waiter == null || waiter.getLockOwnerId() < 0) {
            return Blocked.UNKNOWN;
        }
        Set<Long> seen = new HashSet<>();
        while (waiter != null
                && waiter.getLockOwnerId() >= 0
                && waiter.getThreadState() != Thread.State.TIMED_WAITING) {
            if (!seen.add(waiter.getThreadId())) {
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
        ThreadInfo owner =
                waiter.getLockOwnerId() < 1 ? null : THREADS.getThreadInfo(waiter.getLockOwnerId(), OWNER_FRAMES);
        return "for a " + lockName(waiter.getLockInfo().getClassName()) + HELD_BY
                + Text.quote(waiter.getLockOwnerName())
                + (owner == null ? ", which has ended" : ", which is at " + WorkerReport.frameOf(owner.getStackTrace()))
                + (inspect(thread) == Blocked.DEADLOCKED ? " (deadlock)" : "");
    }
}
