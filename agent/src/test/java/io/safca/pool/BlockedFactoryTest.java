package io.safca.pool;

import static io.safca.pool.WovenJvm.await;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A thread factory that shares a lock with a submitter, who holds it until all its tasks are done. */
class BlockedFactoryTest extends PoolFixture {
    private static final int TASKS = 200;

    private final Object lock = new Object();

    @ParameterizedTest
    @MethodSource("io.safca.pool.StaffingSetup#available")
    void everyTaskStillRuns(StaffingSetup setup) {
        TestPool pool = open(new TestPool(setup, TestPool.SIZE, TestPool.SIZE, new LinkedBlockingQueue<>()));
        pool.setThreadFactory(worker -> {
            synchronized (lock) {
                return pool.newThread(worker);
            }
        });
        pool.start();
        AtomicInteger runs = new AtomicInteger();

        synchronized (lock) {
            Gate first = pool.gate();
            pool.execute(first);
            await().until(() -> {
                pool.follow(setup);
                return !first.entered.isEmpty();
            });
            IntStream.range(0, TASKS).forEach(unused -> pool.getQueue().add(runs::incrementAndGet));
            pool.execute(NOTHING);
            first.open();

            await().until(() -> {
                pool.follow(setup); // As the loop does at each look.
                return runs.get() == TASKS;
            });
        }
    }
}
