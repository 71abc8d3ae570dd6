package io.safca.probe.worker;

import io.safca.model.Sample.Blocked;
import io.safca.thread.ThreadFacts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Whether a thread waits for a lock, and in a cycle. Following owners one by one does not stop the JVM, as a full search would. */
final class Locks {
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
}
