package io.safca.probe.host;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.thread.ThreadFacts;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.ThreadMXBean;

/**
 * CPU time of threads and of the process. It belongs to the loop. It reads totals, never the JDK's load figures, whose
 * window is shared with the application's own monitoring.
 */
public final class CpuClock {
    private static final long PROCESS_WINDOW = 200 * Nanos.MILLI;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final OperatingSystemMXBean SYSTEM = ManagementFactory.getOperatingSystemMXBean();
    private static final boolean KNOWS_PROCESS =
            ModuleLayer.boot().findModule("jdk.management").isPresent();

    private static long readAt;
    private static long processCpu;
    private static double processCores;
    private static double cores = Runtime.getRuntime().availableProcessors();

    private CpuClock() {}

    public static boolean works() {
        return THREADS.isThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled();
    }

    /** Negative for a virtual thread, or one that has ended. */
    public static long of(Thread thread) {
        return THREADS.getThreadCpuTime(ThreadFacts.id(thread));
    }

    public static Sample.Cpu sample(long workerNanos, long now) {
        if (readAt == 0 || now - readAt >= PROCESS_WINDOW) {
            cores = Cgroup.OWN.cores();
            if (KNOWS_PROCESS) {
                long total = ((com.sun.management.OperatingSystemMXBean) SYSTEM).getProcessCpuTime();
                processCores = readAt == 0 ? 0 : (double) (total - processCpu) / (now - readAt);
                processCpu = total;
            }
            readAt = now;
        }
        return new Sample.Cpu(cores, workerNanos, KNOWS_PROCESS ? processCores : cores);
    }
}
