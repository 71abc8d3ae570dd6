package io.safca.thread;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The bytes that a thread has allocated. They are negative for a virtual thread, and where the runtime does not count them. */
public final class Allocations {
    /** Set off the task path, since starting the JVM's management classes takes a while. */
    private static volatile boolean available;

    private static volatile boolean prepared;

    private Allocations() {}

    public static void prepare() {
        if (!prepared) {
            prepared = true;
            available = ModuleLayer.boot().findModule("jdk.management").isPresent() && Counter.works();
        }
    }

    public static long ofCurrentThread() {
        return available ? Counter.THREADS.getCurrentThreadAllocatedBytes() : -1;
    }

    public static long of(Thread thread) {
        return available ? Counter.THREADS.getThreadAllocatedBytes(ThreadFacts.id(thread)) : -1;
    }

    private static final class Counter {
        static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        /** The first reading links the native method, which a task should not pay for. */
        static boolean works() {
            return THREADS.isThreadAllocatedMemorySupported() && THREADS.getCurrentThreadAllocatedBytes() >= 0;
        }
    }
}
