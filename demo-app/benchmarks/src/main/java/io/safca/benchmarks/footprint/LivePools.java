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
    /** Bytes for each pool: just after its tasks, once those have left the percentiles, and after a client has searched the MBeans. */
    record Heap(long baselineBytes, double justUsed, double idle, double searched, int mbeans) {}

    private static final int TASKS = 50;

    /** Percentiles cover up to 30 s, and the agent looks at idle pools every second, or every millisecond times their number. */
    private static final long WINDOW_MILLIS = 31_000;

    /** Static, so that none is collected before the last measurement. */
    private static final List<Executor> POOLS = new ArrayList<>();

    private final PoolBeans beans = new PoolBeans();
    private final boolean withAgent;

    LivePools(boolean withAgent) {
        this.withAgent = withAgent;
    }

    /** Takes the number of pools, and whether to wait for their MBeans. */
    public static void main(String[] args) throws InterruptedException {
        JsonResult.failOnUncaughtException();
        int count = Integer.parseInt(args[0]);
        LivePools live = new LivePools(Boolean.parseBoolean(args[1]));
        live.add(1);
        long baseline = heap();
        live.add(count);
        double justUsed = (double) (heap() - baseline) / count;
        Thread.sleep(live.withAgent ? WINDOW_MILLIS + count : 0);
        double idle = (double) (heap() - baseline) / count;
        int mbeans = live.beans.count() - 1;
        JsonResult.give(new Heap(baseline, justUsed, idle, (double) (heap() - baseline) / count, mbeans));
    }

    void add(int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            Executor pool = new ThreadPoolExecutor(
                    1,
                    4,
                    1,
                    TimeUnit.MINUTES,
                    new ArrayBlockingQueue<>(TASKS),
                    new CountedThreads(name(POOLS.size()), Thread::new, Integer.MAX_VALUE));
            TaskBatch.run(pool, TASKS);
            POOLS.add(pool);
        }
        if (withAgent) {
            for (int tries = 0; tries < 40 && !beans.has(name(POOLS.size() - 1)); tries++) {
                Thread.sleep(250);
            }
            Thread.sleep(4000); // Lets every pool's rates fall to zero.
        }
    }

    private static long heap() {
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
