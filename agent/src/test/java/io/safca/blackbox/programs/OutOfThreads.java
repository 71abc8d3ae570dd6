package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.pass;
import static io.safca.blackbox.programs.Programs.require;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Starts threads until the system gives no more, and then loads a pool. It needs large stacks in a small address space. */
public final class OutOfThreads {
    private static final int MOST_THREADS = 200;

    private OutOfThreads() {}

    public static void main(String[] args) throws InterruptedException {
        Programs.failOnUncaughtExceptions();
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named("orders"));
        pool.prestartAllCoreThreads();
        CountDownLatch spareRoom = new CountDownLatch(1);
        Thread placeholder = new Thread(null, () -> pass(spareRoom), "placeholder", 64 << 20);
        placeholder.start();
        CountDownLatch end = new CountDownLatch(1);
        try {
            for (int i = 0; i < MOST_THREADS; i++) {
                new Thread(() -> pass(end)).start();
            }
            require(false, "nothing limits the threads");
        } catch (OutOfMemoryError e) {
            // The JVM itself would crash with no room at all.
            spareRoom.countDown();
            placeholder.join();
            System.out.println("out of threads");
        }
        new RunOnceTasks(300).runOn(pool);
        end.countDown();
        finish(pool);
    }
}
