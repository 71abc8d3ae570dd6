package io.safca.pool;

import io.safca.model.Plan;
import io.safca.model.Text;
import java.util.Arrays;
import java.util.List;

/**
 * Lends only what fits in the heap. What a task allocates bounds what it holds, so that is its <em>footprint</em>: the mean of
 * the recent tasks, weighted by how long each ran, or else the median of the running ones so far. The latter notices a burst of
 * large tasks before the first of them has ended.
 */
public final class HeapLimit {
    /** The rest is for the collector, and for the rounding of large arrays to its regions. */
    private static final double USABLE = 0.8;

    private static final float KEEP = 1 - 1f / 32;
    private static final int MOST_READ = 64;

    /** Workers write these two with no lock, and may lose an update. */
    private volatile float byteNanos;

    private volatile float nanos;

    private volatile long footprint;
    private volatile int mostLoan = Plan.UNLIMITED;

    void taskEnded(long allocated, long ran) {
        float weighted = KEEP * byteNanos + (float) Math.max(0, allocated) * ran;
        float time = KEEP * nanos + ran;
        byteNanos = weighted;
        nanos = time;
    }

    int mostLoan() {
        return mostLoan;
    }

    String describe() {
        return "the heap has no room for another task that allocates " + Text.number(footprint / 1e6) + " MB";
    }

    /** For the loop, and before each loan. */
    void measure(Pool pool, long now) {
        Allocations.prepare();
        long running = pool.meter().quickBacklog() > 0 || pool.hiring().loan() > 0 ? medianSoFar(pool.seats()) : 0;
        limit(
                running,
                FreeHeap.OF_JVM.read(now),
                pool.shape().size(),
                pool.hiring().loan());
    }

    void limit(long running, FreeHeap.Reading free, int size, int loan) {
        float time = nanos;
        long bytes = Math.max(running, time == 0 ? 0 : (long) (byteNanos / time));
        footprint = bytes;
        double inAll = USABLE * free.most() / bytes - size;
        double fromHere = loan + USABLE * free.latest() / bytes;
        mostLoan = bytes == 0 ? Plan.UNLIMITED : (int) Math.max(0, Math.min(Plan.UNLIMITED, Math.min(inAll, fromHere)));
    }

    private static long medianSoFar(List<Seat> seats) {
        long[] allocated = new long[MOST_READ];
        int count = 0;
        for (int i = 0; i < seats.size() && count < MOST_READ; i++) {
            Thread thread = seats.get(i).thread();
            long before = seats.get(i).outcome.allocatedBefore();
            if (thread != null && before >= 0) {
                allocated[count++] = Math.max(0, Allocations.of(thread) - before);
            }
        }
        Arrays.sort(allocated, 0, count);
        return allocated[count / 2];
    }
}
