package io.safca.probe;

import io.safca.model.Nanos;
import io.safca.pool.Budget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Stops new loans while the JVM is short of heap, or its container of process ids. It belongs to the loop. */
public final class Machine {
    /** Whether this runtime has {@code java.management}. No class that uses it may be loaded otherwise. */
    public static final boolean MANAGED =
            ModuleLayer.boot().findModule("java.management").isPresent();

    private static final long CHECK_EVERY = 250 * Nanos.MILLI;
    private static final double LOW_HEAP = 0.05;
    private static final int LOW_CHECKS = 3;
    private static final int LEAST_SPARE_PIDS = 16;

    private final Budget budget;
    private final Path cgroup;
    private long checkedAt = -CHECK_EVERY;
    private int lowChecks;

    public Machine(Budget budget) {
        this(budget, Path.of("/sys/fs/cgroup"));
    }

    Machine(Budget budget, Path cgroup) {
        this.budget = budget;
        this.cgroup = cgroup;
    }

    /** Called while some pool has work. */
    public void check(long now) {
        if (now - checkedAt >= CHECK_EVERY) {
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
        } else {
            budget.restrict(
                    (int) Math.min(Integer.MAX_VALUE, budget.drawn() + sparePids()),
                    "the container's limit on processes");
        }
    }

    /** Leaves the application a tenth of the limit. The two folders are those of cgroup versions 2 and 1. */
    private long sparePids() {
        for (Path folder : List.of(cgroup, cgroup.resolve("pids"))) {
            try {
                if (Files.exists(folder.resolve("pids.max"))) {
                    String most = Files.readString(folder.resolve("pids.max")).strip();
                    if (!most.equals("max")) {
                        long limit = Long.parseLong(most);
                        long used = Long.parseLong(
                                Files.readString(folder.resolve("pids.current")).strip());
                        return limit - used - Math.max(LEAST_SPARE_PIDS, limit / 10);
                    }
                }
            } catch (IOException | NumberFormatException e) {
                // No limit is known. A thread that then fails to start pauses lending anyway.
            }
        }
        return Integer.MAX_VALUE;
    }
}
