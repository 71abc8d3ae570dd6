package io.safca.benchmarks.fleet.scale;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * An application that times its own tasks, with no help from the agent. At a byte on its input it gives each of its pools the
 * tasks, and then prints a line for each: the pool, and the task's run and response times in nanoseconds.
 */
public final class TimedNode {
    static final List<String> POOLS = List.of("orders", "billing", "reports");
    static final String DONE = "That was all.";

    private static final int THREADS = 32;
    private static final long LOAD_NANOS = 6_000_000_000L;

    private TimedNode() {}

    /** The arguments are a seed, the number of tasks for each pool, and their mean run time in milliseconds. */
    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Random random = new Random(Long.parseLong(args[0]));
        int tasks = Integer.parseInt(args[1]);
        double meanNanos = 1e6 * Double.parseDouble(args[2]);
        warmUp();
        List<ExecutorService> pools = POOLS.stream().map(TimedNode::pool).toList();
        if (System.in.read() < 0) {
            return;
        }
        List<Future<TaskTimes>> timings = new ArrayList<>();
        for (int i = 0; i < tasks; i++) {
            for (ExecutorService pool : pools) {
                timings.add(submit(pool, (long) (meanNanos * random.nextExponential())));
            }
            LockSupport.parkNanos(LOAD_NANOS / tasks);
        }
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < timings.size(); i++) {
            TaskTimes timing = timings.get(i).get();
            lines.append("task %s %d %d%n".formatted(POOLS.get(i % POOLS.size()), timing.run, timing.response));
        }
        System.out.println(lines + DONE);
        System.in.readAllBytes();
        pools.forEach(ExecutorService::shutdown);
    }

    private record TaskTimes(long run, long response) {}

    /** Loading classes for the first task would pass for response time here, before the agent has seen the task. */
    private static void warmUp() throws InterruptedException, ExecutionException {
        ExecutorService scratch = pool("scratch");
        for (int i = 0; i < 1000; i++) {
            submit(scratch, 1).get();
        }
        scratch.shutdown();
    }

    private static Future<TaskTimes> submit(ExecutorService pool, long length) {
        long arrived = System.nanoTime();
        return pool.submit(() -> work(arrived, length));
    }

    private static TaskTimes work(long arrived, long length) {
        long began = System.nanoTime();
        LockSupport.parkNanos(length);
        long ended = System.nanoTime();
        return new TaskTimes(ended - began, ended - arrived);
    }

    private static ExecutorService pool(String name) {
        AtomicInteger threads = new AtomicInteger();
        return Executors.newFixedThreadPool(THREADS, task -> new Thread(task, name + "-" + threads.incrementAndGet()));
    }
}
