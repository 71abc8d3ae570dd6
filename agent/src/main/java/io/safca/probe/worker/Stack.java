package io.safca.probe.worker;

import io.safca.probe.host.ResourceLimits;
import io.safca.thread.ThreadFacts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A thread's innermost frames, and its state at the same moment. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or handed on.
record Stack(StackTraceElement[] frames, Thread.State state) {
    private static final int DEPTH = 256;

    /** In the threads' order. Platform threads are read together where that can be done, so that the JVM stops once. */
    static List<Stack> of(List<Thread> threads) {
        boolean together = ResourceLimits.MANAGED && threads.stream().noneMatch(ThreadFacts::isVirtual);
        return together
                ? Managed.read(threads)
                : threads.stream()
                        .map(thread -> new Stack(thread.getStackTrace(), ThreadFacts.state(thread)))
                        .toList();
    }

    /** A worker whose tasks are very short is mostly found in its executor's loop, which is no cause. */
    boolean isInTask() {
        return frames.length > 0
                && !frames[0].getMethodName().equals("runWorker")
                && Arrays.stream(frames)
                        .noneMatch(frame -> frame.getMethodName().equals("getTask")
                                && frame.getClassName().endsWith(".ThreadPoolExecutor"));
    }

    /** The JDK's sockets and files wait in native methods, and other people's native methods mostly do. */
    boolean waits() {
        if (state != Thread.State.RUNNABLE) {
            return true;
        }
        String type = frames[0].getClassName();
        return frames[0].isNativeMethod()
                && (type.startsWith("java.io.")
                        || type.startsWith("java.net.")
                        || !(type.startsWith("java.") || type.startsWith("jdk.internal.")));
    }

    /** Whether one of the first {@code depth} frames is in a class whose name begins so. */
    boolean isIn(List<String> classes, int depth) {
        return Arrays.stream(frames, 0, Math.min(depth, frames.length))
                .anyMatch(frame -> classes.stream().anyMatch(frame.getClassName()::startsWith));
    }

    /** It needs the module {@code java.management}. */
    private static final class Managed {
        static List<Stack> read(List<Thread> threads) {
            long[] ids = threads.stream().mapToLong(ThreadFacts::id).toArray();
            List<Stack> stacks = new ArrayList<>();
            for (ThreadInfo info : ManagementFactory.getThreadMXBean().getThreadInfo(ids, DEPTH)) {
                stacks.add(
                        info == null
                                ? new Stack(new StackTraceElement[0], Thread.State.TERMINATED)
                                : new Stack(info.getStackTrace(), info.getThreadState()));
            }
            return stacks;
        }
    }
}
