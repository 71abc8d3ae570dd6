package io.safca.blackbox.programs;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** One pool's own kind of queue is locked for good. Another pool then deadlocks on its own tasks, which only a live loop can end. */
public final class LockedQueue {
    private LockedQueue() {}

    private static final class Synchronised extends LinkedBlockingQueue<Runnable> {
        @Override
        public synchronized int size() {
            return super.size();
        }
    }

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        Synchronised queue = new Synchronised();
        ExecutorService audit = new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, queue, Programs.named("audit"));
        for (int i = 0; i < 50; i++) {
            audit.execute(() -> Programs.sleep(1000));
        }
        synchronized (queue) {
            ExecutorService pages = Executors.newFixedThreadPool(2, Programs.named("pages"));
            CyclicBarrier both = new CyclicBarrier(2);
            Callable<String> page = () -> {
                both.await();
                return CompletableFuture.supplyAsync(() -> "fragment", pages)
                        .thenApply(String::strip)
                        .join();
            };
            for (Future<String> each : pages.invokeAll(List.of(page, page))) {
                System.out.println(each.get());
            }
            System.exit(0);
        }
    }
}
