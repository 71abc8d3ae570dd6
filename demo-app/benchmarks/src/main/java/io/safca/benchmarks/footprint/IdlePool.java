package io.safca.benchmarks.footprint;

import io.safca.benchmarks.jvm.JsonResult;
import java.time.Duration;
import java.util.concurrent.Executors;

/** Answers the share of a core that the process uses while its one pool has nothing to do. */
public final class IdlePool {
    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration WATCHING = Duration.ofSeconds(15);

    private IdlePool() {}

    public static void main(String[] args) throws InterruptedException {
        JsonResult.failOnUncaughtException();
        TaskBatch.run(Executors.newFixedThreadPool(16), 200);
        cpuTime(); // Loads the classes that the reading needs.
        Thread.sleep(SETTLING.toMillis());
        Duration before = cpuTime();
        Thread.sleep(WATCHING.toMillis());
        JsonResult.give((double) cpuTime().minus(before).toNanos() / WATCHING.toNanos());
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
