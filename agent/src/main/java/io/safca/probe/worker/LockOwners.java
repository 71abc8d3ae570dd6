package io.safca.probe.worker;

import io.safca.model.Sample.Blocked;
import io.safca.protocol.Text;
import io.safca.thread.ThreadFacts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Names the locks that threads wait for, their owners, and where those are. Reading an owner's stack stops the JVM, so it does that once for each lock. */
final class LockOwners {
    private static final int OWNER_FRAMES = 256;
    private static final boolean HAS_VIRTUAL_THREADS = Runtime.version().feature() >= 19;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** By a lock's name, or by its owner's id where the waiter is a virtual thread. */
    private final Map<Object, Owned> known = new HashMap<>();

    record Owned(String description, boolean deadlocked) {}

    /** Null if the thread waits for no lock that has an owner. */
    @Nullable
    Owned awaitedBy(Thread thread) {
        if (ThreadFacts.isVirtual(thread)) {
            Object lock = LockSupport.getBlocker(thread);
            Thread owner = ownerOf(lock);
            return owner == null ? null : known.computeIfAbsent(ThreadFacts.id(owner), unused -> ofOwner(lock, owner));
        }
        ThreadInfo waiter = THREADS.getThreadInfo(ThreadFacts.id(thread));
        if (waiter == null || waiter.getLockOwnerName() == null || waiter.getLockInfo() == null) {
            return null;
        }
        return known.computeIfAbsent(
                waiter.getLockName(),
                unused -> new Owned(
                        heldBy(waiter.getLockInfo().getClassName()) + describeOwner(thread, waiter),
                        Locks.inspect(thread) == Blocked.DEADLOCKED));
    }

    private static Owned ofOwner(Object lock, Thread owner) {
        return new Owned(heldBy(lock.getClass().getName()) + describe(owner, owner.getName()), false);
    }

    /** It says {@code ReentrantLock} for the synchroniser inside one. */
    private static String heldBy(String className) {
        String name = className.substring(className.lastIndexOf('.') + 1).replaceFirst("\\$\\w*Sync$", "");
        return (name.matches("[AEIOU].*") ? "an " : "a ") + name + " held by ";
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
                    : Text.quote(name) + ", which is at " + ApplicationFrames.OF_JVM.describe(owner.getStackTrace());
        }
        // The bean knows no virtual thread and none that has ended, so only the thread itself can tell which it is.
        Thread holder = ownerOf(LockSupport.getBlocker(thread));
        if (holder == null || holder.getId() != waiter.getLockOwnerId()) {
            return Text.quote(name) + ", which has ended" + (HAS_VIRTUAL_THREADS ? " or is a virtual thread" : "");
        }
        return describe(holder, name);
    }

    private static String describe(Thread owner, String name) {
        if (!owner.isAlive()) {
            return Text.quote(name) + ", which has ended";
        }
        return (ThreadFacts.isVirtual(owner) ? virtual(name, ThreadFacts.id(owner)) : Text.quote(name))
                + ", which is at " + ApplicationFrames.OF_JVM.describe(owner.getStackTrace());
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
