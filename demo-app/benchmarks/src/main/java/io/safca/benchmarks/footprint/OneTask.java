package io.safca.benchmarks.footprint;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A program that prints one line from a pool, and so pays for the agent's adoption of one. */
public final class OneTask {
    private OneTask() {}

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.execute(() -> System.out.println("Hello"));
        pool.shutdown();
    }
}
