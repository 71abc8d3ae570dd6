package io.safca.benchmarks.footprint;

import io.safca.benchmarks.jvm.CountedThreads;
import io.safca.benchmarks.jvm.JsonResult;
import io.safca.benchmarks.jvm.PoolBeans;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Measures the heap that a number of pools retain, each with its own name, one live thread and a history. One pool comes
 * before the baseline, so that what the agent pays only once is no part of the growth.
 */
public final class LivePools {
    record Heap(long baselineBytes, double bytesPerPool, int mbeans) {}

    private static final int TASKS = 50;

    private final PoolBeans beans = new PoolBeans();
    private final List<Executor> pools = new ArrayList<>();
    private final boolean withAgent;

    private LivePools(boolean withAgent) {
        this.withAgent = withAgent;
    }

    /** Takes the number of pools, and whether to wait for their MBeans. */
    public static void main(String[] args) throws InterruptedException {
        JsonResult.failOnUncaughtException();
        int count = Integer.parseInt(args[0]);
        LivePools live = new LivePools(Boolean.parseBoolean(args[1]));
        long baseline = live.heapAfterAdding(1);
        int mbeansBefore = live.beans.count();
        long full = live.heapAfterAdding(count);
        JsonResult.give(new Heap(baseline, (double) (full - baseline) / count, live.beans.count() - mbeansBefore));
    }

    private long heapAfterAdding(int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            Executor pool = new ThreadPoolExecutor(
                    1,
                    4,
                    1,
                    TimeUnit.MINUTES,
                    new ArrayBlockingQueue<>(TASKS),
                    new CountedThreads(name(pools.size()), Thread::new, Integer.MAX_VALUE));
            TaskBatch.run(pool, TASKS);
            pools.add(pool);
        }
        if (withAgent) {
            for (int tries = 0; tries < 40 && beans.count() < pools.size(); tries++) {
                Thread.sleep(250);
            }
            Thread.sleep(2000); // Lets the agent sample every pool.
        }
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(memory -> memory.getType() == MemoryType.HEAP)
                .mapToLong(memory -> memory.getCollectionUsage().getUsed())
                .sum();
    }

    /** Spells the number in letters, since the agent drops a thread's number from its pool's name. */
    private static String name(int number) {
        StringBuilder name = new StringBuilder("tenant");
        String.valueOf(number).chars().forEach(digit -> name.append((char) (digit - '0' + 'k')));
        return name.toString();
    }
}
