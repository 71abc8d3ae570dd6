package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.pass;
import static io.safca.blackbox.programs.Programs.require;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A pool of one thread that is stalled from the start, with three tasks in its queue and two turned away. */
final class StalledSerialPool {
    private final ThreadPoolExecutor pool =
            new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(3));
    private final CountDownLatch stall = new CountDownLatch(1);
    private final List<Integer> ran = new CopyOnWriteArrayList<>();
    private final List<Integer> rejected = new ArrayList<>();

    StalledSerialPool() {
        pool.execute(() -> pass(stall));
        for (int i = 1; i <= 5; i++) {
            int number = i;
            try {
                pool.execute(() -> ran.add(number));
            } catch (RejectedExecutionException e) {
                rejected.add(number);
            }
        }
    }

    /** Ends the stall. */
    void requireIntact() throws InterruptedException {
        require(ran.isEmpty(), "tasks " + ran + " overtook the stalled one");
        stall.countDown();
        finish(pool);
        require(ran.equals(List.of(1, 2, 3)), "the order was " + ran);
        require(rejected.equals(List.of(4, 5)), "the rejected ones were " + rejected);
        require(pool.getLargestPoolSize() == 1, "a serial pool had a second thread");
    }
}
