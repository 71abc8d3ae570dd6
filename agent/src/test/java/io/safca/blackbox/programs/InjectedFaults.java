package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.named;

import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Uses one pool after another, and has the agent fail once in each, at a random place. */
public final class InjectedFaults {
    private InjectedFaults() {}

    public static void main(String[] args) throws InterruptedException {
        Programs.failOnUncaughtExceptions();
        Random random = new Random(Long.getLong("seed", 1));
        // With no fault, so that the agent's classes are initialised.
        ExecutorService first = Executors.newFixedThreadPool(2, named("orders"));
        new RunOnceTasks(300).runOn(first);
        finish(first);
        while (FaultInjector.blown() < Integer.getInteger("faults")) {
            FaultInjector.light(1 + random.nextInt(1 << (1 + random.nextInt(9))));
            ExecutorService pool = Executors.newFixedThreadPool(2, named("orders"));
            new RunOnceTasks(10).runOn(pool);
            finish(pool);
        }
    }
}
