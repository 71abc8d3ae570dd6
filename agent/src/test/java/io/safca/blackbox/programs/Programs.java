package io.safca.blackbox.programs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What the programs share. They end with status 1 when what they rely on is not so. */
final class Programs {
    private Programs() {}

    /** Halts, because a failure on a worker would otherwise be swallowed by its future, or leave the JVM hanging. */
    static void require(boolean condition, String complaint) {
        if (!condition) {
            new AssertionError(complaint).printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    static void failOnUncaughtExceptions() {
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {
            try {
                e.printStackTrace();
            } finally {
                Runtime.getRuntime().halt(1);
            }
        });
    }

    static ThreadFactory named(String prefix) {
        AtomicInteger number = new AtomicInteger();
        return worker -> new Thread(worker, prefix + "-" + number.incrementAndGet());
    }

    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            require(false, "a task was interrupted");
        }
    }

    /** Returns a thread that lives until the input ends. */
    static Thread readInput() {
        Thread reader = new Thread(() -> {
            try {
                System.in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        reader.start();
        return reader;
    }

    static void holdEightMegabytes(long millis) {
        byte[][] held = new byte[128][64 * 1024];
        try {
            sleep(millis);
        } finally {
            Reference.reachabilityFence(held);
        }
    }

    static void pass(CountDownLatch gate) {
        try {
            gate.await();
        } catch (InterruptedException e) {
            require(false, "a task was interrupted");
        }
    }

    static void finish(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        require(pool.awaitTermination(40, TimeUnit.SECONDS), "a pool did not terminate");
    }
}
