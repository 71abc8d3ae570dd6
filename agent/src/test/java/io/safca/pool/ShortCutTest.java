package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The short task path that a pool in HSHA takes at high rates. */
class ShortCutTest extends PoolFixture {
    private static final int TASKS = 5_000;

    private TestPool racing() {
        TestPool pool = open(new TestPool(
                        StaffingSetup.HSHA, TestPool.SIZE, TestPool.SIZE, new LinkedBlockingQueue<>()))
                .start();
        pool.pool().meter().pace(100_000_000, Nanos.SECOND);
        return pool;
    }

    private static void submitAll(TestPool pool) {
        IntStream.range(0, TASKS).forEach(unused -> pool.execute(NOTHING));
    }

    private static void awaitCompleted(TestPool pool, long tasks) {
        await().until(() -> pool.pool().counts().completed() == tasks);
    }

    @Test
    void aSwitchEndsIt() throws Exception {
        TestPool pool = racing();
        submitAll(pool);
        awaitCompleted(pool, TASKS);
        List<Thread> residents = List.copyOf(pool.threads);

        pool.switchTo(StaffingSetup.DTC);

        assertThat(pool.submit(Thread::currentThread).get()).isNotIn(residents);
    }

    @Test
    void soDoesAFallInTheRate() {
        TestPool pool = racing();
        submitAll(pool);
        awaitCompleted(pool, TASKS);
        pool.pool().meter().drain();

        pool.pool().meter().pace(1, Nanos.SECOND);
        IntStream.range(0, 10).forEach(unused -> pool.execute(NOTHING));

        List<Sample.Finished> timed = new ArrayList<>();
        await().until(() -> {
            timed.addAll(pool.pool().meter().drain());
            return timed.size() >= 10;
        });
    }
}
