package io.safca.thread;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;

/** Reads a thread as {@link Thread} itself would. A subclass's own methods are the application's code, and may block. */
public final class ThreadFacts {
    private ThreadFacts() {}

    /** Every platform thread. It takes no stack trace, so it does not stop the JVM. */
    public static List<Thread> all() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        for (int room = 256; ; room *= 4) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) {
                return Arrays.asList(threads).subList(0, count);
            }
        }
    }

    public static boolean isVirtual(Thread thread) {
        return thread.getClass().getName().equals("java.lang.VirtualThread");
    }

    public static long id(Thread thread) {
        try {
            return thread.getClass() == Thread.class ? thread.getId() : (long) Inherited.ID.invokeExact(thread);
        } catch (Throwable e) {
            throw new IllegalStateException("a thread's id cannot be read", e);
        }
    }

    public static Thread.State state(Thread thread) {
        try {
            return thread.getClass() == Thread.class
                    ? thread.getState()
                    : (Thread.State) Inherited.STATE.invokeExact(thread);
        } catch (Throwable e) {
            throw new IllegalStateException("a thread's state cannot be read", e);
        }
    }

    /** It needs {@code java.lang} to be open to the agent, as it is once there is a pool. */
    private static final class Inherited {
        static final MethodHandle ID = find("getId", long.class);
        static final MethodHandle STATE = find("getState", Thread.State.class);

        private static MethodHandle find(String name, Class<?> result) {
            return Privileged.get(() -> {
                try {
                    return MethodHandles.privateLookupIn(Thread.class, MethodHandles.lookup())
                            .findSpecial(Thread.class, name, MethodType.methodType(result), Thread.class);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError("Thread." + name, e);
                }
            });
        }
    }
}
