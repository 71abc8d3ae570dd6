package io.safca.probe.host;

import io.safca.pool.limit.Budget;
import io.safca.protocol.Nanos;
import java.util.List;

/** Stops new loans while the JVM is short of heap, or its container of memory or process ids. It belongs to the loop. */
public final class ResourceLimits {
    /** Whether this runtime has {@code java.management}. No class that uses it may be loaded otherwise. */
    public static final boolean MANAGED =
            ModuleLayer.boot().findModule("java.management").isPresent();

    private static final long CHECK_EVERY = 250 * Nanos.MILLI;

    /** With no loan out. Some pools never rest, and reading the kernel's files would be most of an idle agent's work. */
    private static final long CALM_CHECK_EVERY = 2 * Nanos.SECOND;

    private static final double LOW_HEAP = 0.05;
    private static final int LOW_CHECKS = 3;
    private static final double PROCESS_RESERVE = 0.1;
    private static final long LEAST_PROCESS_RESERVE = 16;

    /** Smaller than that of processes, since a JVM is often sized to fill its container. */
    private static final double MEMORY_RESERVE = 0.05;

    private static final long LEAST_MEMORY_RESERVE = 16 << 20;

    /** A whole stack of the usual size. Most threads touch far less, and the next check sees what they did. */
    private static final long THREAD_BYTES = 1 << 20;

    private final Budget budget;
    private final Cgroup cgroup;
    private long checkedAt = -CALM_CHECK_EVERY;
    private int lowChecks;

    public ResourceLimits(Budget budget) {
        this(budget, Cgroup.OWN);
    }

    ResourceLimits(Budget budget, Cgroup cgroup) {
        this.budget = budget;
        this.cgroup = cgroup;
    }

    /** Called while some pool has work. */
    public void check(long now) {
        if (now - checkedAt >= (budget.anyLoan() || lowChecks > 0 ? CHECK_EVERY : CALM_CHECK_EVERY)) {
            checkedAt = now;
            Runtime runtime = Runtime.getRuntime();
            check(1 - (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory());
        }
    }

    /** Garbage fills a heap for a moment, so it is low only if it stays so. */
    void check(double freeHeapShare) {
        lowChecks = freeHeapShare < LOW_HEAP ? lowChecks + 1 : 0;
        if (lowChecks >= LOW_CHECKS) {
            budget.restrict(0, "a heap that is nearly full");
            return;
        }
        int drawn = budget.drawn(); // Before the usage, so that a loan in between is counted twice rather than never.
        long byProcesses = spare(cgroup.processes(), PROCESS_RESERVE, LEAST_PROCESS_RESERVE);
        long byMemory = Math.floorDiv(spare(cgroup.memory(), MEMORY_RESERVE, LEAST_MEMORY_RESERVE), THREAD_BYTES);
        budget.restrict(
                (int) Math.max(0, Math.min(Integer.MAX_VALUE, drawn + Math.min(byProcesses, byMemory))),
                byMemory < byProcesses ? "the container's limit on memory" : "the container's limit on processes");
    }

    /** What the tightest cgroup has left, after a reserve for the application: a share of the limit, or the least. */
    private static long spare(List<Cgroup.Usage> usages, double reserve, long leastReserve) {
        long spare = Long.MAX_VALUE;
        for (Cgroup.Usage usage : usages) {
            long kept = Math.max(leastReserve, (long) (reserve * usage.limit()));
            spare = Math.min(spare, usage.limit() - usage.used() - kept);
        }
        return spare;
    }
}
