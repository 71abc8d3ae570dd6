package io.safca.blackbox.programs;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Works off backlogs in a pool of four, until its input ends, and then prints the most tasks that ran at once. The property {@code
 * task} says what each does.
 */
public final class Batches {
    private static final int SIZE = 4;
    private static final ExecutorService POOL = Executors.newFixedThreadPool(SIZE, Programs.named("partner"));
    private static final AtomicInteger RUNNING = new AtomicInteger();
    private static final AtomicInteger PEAK = new AtomicInteger();

    private Batches() {}

    @SuppressWarnings("removal") // Applications can install one up to JDK 23.
    public static void main(String[] args) throws InterruptedException, ExecutionException {
        Programs.failOnUncaughtExceptions();
        String kind = System.getProperty("task");
        Thread input = Programs.readInput();
        if (kind.equals("sandboxed")) {
            System.setSecurityManager(new SecurityManager());
        }
        for (int i = 0; i < 12; i++) {
            runBatch(kind, 2, 5);
        }

        do {
            runBatch(kind, kind.startsWith("awaits") ? 12 : 160, 400);
            System.err.println("batch done with " + PEAK);
        } while (input.isAlive());
        System.out.print(PEAK);
        System.exit(0);
    }

    private static void runBatch(String kind, int tasks, int timerMillis)
            throws InterruptedException, ExecutionException {
        // A task that waits for another has to wait only once the others have every worker.
        CountDownLatch started = new CountDownLatch(kind.startsWith("awaits") ? Math.min(tasks, SIZE) : 0);
        Callable<Object> task = Executors.callable(() -> run(kind, started, timerMillis));
        for (Future<Object> result : POOL.invokeAll(Collections.nCopies(tasks, task))) {
            result.get();
        }
    }

    private static void run(String kind, CountDownLatch started, int timerMillis) {
        int running = RUNNING.incrementAndGet();
        PEAK.accumulateAndGet(running, Math::max);
        started.countDown();
        Programs.pass(started);
        switch (kind) {
            case "awaits-a-timer" -> {
                CompletableFuture<String> answer = new CompletableFuture<>();
                POOL.execute(answer::isDone);
                answer.completeOnTimeout("", timerMillis, TimeUnit.MILLISECONDS).join();
            }
            case "awaits-with-a-timeout" -> {
                try {
                    POOL.submit(() -> {}).get(400, TimeUnit.MILLISECONDS);
                } catch (InterruptedException | ExecutionException | TimeoutException e) {
                    // It carries on without that part.
                }
            }
            case "large" -> Programs.holdEightMegabytes(50);
            case "sandboxed" -> {
                Programs.sleep(20);
                Programs.require(!mayReadHome(), "a task has gained a permission");
            }
            default -> Programs.sleep(20);
        }
        RUNNING.decrementAndGet();
    }

    private static boolean mayReadHome() {
        try {
            return System.getProperty("user.home") != null;
        } catch (SecurityException denied) {
            return false;
        }
    }
}
