package io.safca.pool;

import io.safca.pool.limit.FreeHeap;
import io.safca.pool.limit.HeapLimit;
import io.safca.protocol.Nanos;
import io.safca.thread.Allocations;
import java.util.Arrays;
import java.util.List;

/** Reads what a pool's running tasks have allocated and how much heap is free, for its {@link HeapLimit}. */
final class HeapSampler {
    /** An older task has what it holds in the heap by now, and may have made any amount of garbage. */
    private static final long YOUNG = 5 * Nanos.SECOND;

    private static final int MOST_READ = 256;

    private HeapSampler() {}

    /** For the loop, and before each loan. */
    static void measure(Pool pool, long now) {
        Allocations.prepare();
        long running =
                pool.meter().quickBacklog() > 0 || pool.lifecycle().loan() > 0 ? largeSoFar(pool.workers(), now) : 0;
        FreeHeap.Reading free = FreeHeap.OF_JVM.read(now);
        pool.heap().limit(running, free, pool.shape().size(), pool.lifecycle().loan());
        if (HeapLimit.isNearlyFull(free)) {
            pool.spares().release();
        }
    }

    private static long largeSoFar(List<WorkerState> workers, long now) {
        long[] allocated = new long[Math.min(MOST_READ, workers.size())];
        int count = 0;
        for (int i = 0; i < workers.size() && count < allocated.length; i++) {
            Thread thread = workers.get(i).thread();
            TaskOutcome task = workers.get(i).outcome;
            long before = task.allocatedBefore();
            if (thread != null && before >= 0 && now - task.beganAt() < YOUNG) {
                allocated[count++] = Math.max(0, Allocations.of(thread) - before);
            }
        }
        Arrays.sort(allocated, 0, count);
        return count == 0 ? 0 : allocated[Math.max(count / 2, count - 3)];
    }
}
