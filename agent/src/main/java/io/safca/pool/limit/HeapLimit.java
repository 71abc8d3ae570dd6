package io.safca.pool.limit;

import io.safca.model.Plan;
import io.safca.protocol.Text;

/**
 * Lends only what fits in the heap. What a task allocates bounds what it holds, so that is its <em>footprint</em>: the mean of
 * the recent tasks, weighted by how long each ran, or else the third largest of the running ones so far. The latter notices a
 * burst of large tasks before the first of them has ended. A borrowed thread costs at least what the first task on a new one
 * allocates, which includes whatever the application keeps for each thread.
 */
public final class HeapLimit {
    /** This share of the heap is for the collector, and for the rounding of large arrays to its regions. */
    private static final double RESERVE = 0.2;

    /** Loans may always have this share, so that small tasks get threads in a heap that is full of old garbage. */
    private static final double LEAST_ROOM = 0.01;

    private static final float KEEP = 1 - 1f / 32;

    /** Workers write these two with no lock, and may lose an update. */
    private volatile float byteNanos;

    private volatile float nanos;

    private volatile long firstTask;
    /** The last reading of the heap after a collection, and the loan then, whose tasks are in that reading. */
    private long latestFree;

    private int loanThen;

    private volatile long footprint;
    private volatile int mostLoan = Plan.UNLIMITED;

    public void taskEnded(long allocated, long ran) {
        float weighted = KEEP * byteNanos + (float) Math.max(0, allocated) * ran;
        float time = KEEP * nanos + ran;
        byteNanos = weighted;
        nanos = time;
    }

    /** It rises at once, and falls by halves. */
    public void firstTaskEnded(long allocated) {
        long before = firstTask;
        firstTask = Math.max(allocated, (before + allocated) / 2);
    }

    public int mostLoan() {
        return mostLoan;
    }

    public String describe() {
        return "the heap has no room for another task that allocates " + Text.number(footprint / 1e6) + " MB";
    }

    /** Whether the heap is so full that spare threads are to end, which frees what their thread-locals hold. */
    public static boolean isNearlyFull(FreeHeap.Reading free) {
        return free.latest() < RESERVE / 2 * free.heap();
    }

    public synchronized void limit(long running, FreeHeap.Reading free, int size, int loan) {
        float time = nanos;
        long bytes = Math.max(running, time == 0 ? 0 : (long) (byteNanos / time));
        long perLoan = Math.max(bytes, firstTask);
        footprint = perLoan;
        if (free.latest() != latestFree) {
            latestFree = free.latest();
            loanThen = loan;
        }
        double reserve = RESERVE * free.heap();
        double inAll = (free.most() - reserve - (double) size * bytes) / perLoan;
        double fromThen = loanThen + Math.max(0, free.latest() - reserve) / perLoan;
        double most = Math.max(LEAST_ROOM * free.heap() / perLoan, Math.min(inAll, fromThen));
        mostLoan = perLoan == 0 ? Plan.UNLIMITED : (int) Math.min(Plan.UNLIMITED, most);
    }
}
