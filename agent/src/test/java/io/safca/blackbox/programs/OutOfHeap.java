package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.named;

import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Fills all of the heap but a megabyte, and then loads a pool. */
public final class OutOfHeap {
    private static final int CHUNK = 16 << 10;
    private static final int SPARE = 1 << 20;

    private OutOfHeap() {}

    public static void main(String[] args) throws InterruptedException {
        Programs.failOnUncaughtExceptions();
        ExecutorService pool = Executors.newFixedThreadPool(2, named("orders"));
        new RunOnceTasks(100).runOn(pool);
        RunOnceTasks load = new RunOnceTasks(2000);
        ArrayDeque<byte[]> ballast =
                new ArrayDeque<>((int) (Runtime.getRuntime().maxMemory() / CHUNK));
        try {
            for (; ; ) {
                ballast.push(new byte[CHUNK]);
            }
        } catch (OutOfMemoryError e) {
            for (int freed = 0; freed < SPARE; freed += CHUNK) {
                ballast.pop();
            }
        }
        try {
            load.runOn(pool);
            finish(pool);
        } finally {
            Reference.reachabilityFence(ballast);
        }
    }
}
