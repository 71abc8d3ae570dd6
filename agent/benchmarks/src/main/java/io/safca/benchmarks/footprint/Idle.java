package io.safca.benchmarks.footprint;

import io.safca.benchmarks.jvm.Answer;
import java.time.Duration;
import java.util.concurrent.Executors;

/** Answers the share of a core that the process uses while its one pool has nothing to do. */
public final class Idle {
    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration WATCHING = Duration.ofSeconds(15);

    private Idle() {}

    public static void main(String[] args) throws InterruptedException {
        Answer.failOnUncaughtException();
        Exercise.run(Executors.newFixedThreadPool(16), 200);
        cpuTime(); // Loads the classes that the reading needs.
        Thread.sleep(SETTLING.toMillis());
        Duration before = cpuTime();
        Thread.sleep(WATCHING.toMillis());
        Answer.give((double) cpuTime().minus(before).toNanos() / WATCHING.toNanos());
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
