package io.safca.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.safca.protocol.Nanos;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One worker of the pool is free to take tasks, so they run in the order in which it does. The test dates them, in place of the loop. */
class LateTaskDeferralTest extends PoolFixture {
    private static final long LONGEST_WAIT = 3600 * Nanos.SECOND;

    private final List<String> ran = new CopyOnWriteArrayList<>();
    private TestPool pool;
    private Gate worker;

    static Stream<BlockingQueue<Runnable>> queues() {
        return Stream.of(new LinkedBlockingQueue<>(), new ArrayBlockingQueue<>(4), new LinkedBlockingDeque<>());
    }

    private void start(BlockingQueue<Runnable> queue) {
        pool = open(new TestPool(StaffingSetup.HSHA, 2, 2, queue)).start();
        pool.pool().meter().deferAfter(LONGEST_WAIT, Nanos.now());
        pool.hold(1);
        worker = pool.hold(1);
    }

    /** {@code age} is a share of the longest wait. */
    private Runnable queue(String name, double age) {
        Runnable task = () -> ran.add(name);
        pool.execute(task);
        pool.pool().meter().deferAfter(LONGEST_WAIT, Nanos.now() - (long) (age * LONGEST_WAIT));
        return task;
    }

    @ParameterizedTest
    @MethodSource("queues")
    void lateTasksRunOnceEachBehindThoseThatCanEndInTime(BlockingQueue<Runnable> queue) {
        start(queue);
        queue("late", 3);
        queue("later", 2);
        queue("timely", 0.6);
        queue("newer", 0.5);

        worker.open();

        await().untilAsserted(() -> assertThat(ran).containsExactly("timely", "newer", "late", "later"));
    }

    @Test
    void aTaskWithTimeToSpareWaitsItsTurn() {
        start(new LinkedBlockingQueue<>());
        queue("late", 2);
        queue("new", 0);

        worker.open();

        await().untilAsserted(() -> assertThat(ran).containsExactly("late", "new"));
    }

    /** Returns a late task that the free worker has moved behind the task that it now runs. */
    private Runnable deferOne() {
        start(new LinkedBlockingQueue<>());
        Runnable late = queue("late", 2);
        Gate timely = pool.gate();
        pool.execute(timely);
        pool.pool().meter().deferAfter(LONGEST_WAIT, Nanos.now() - LONGEST_WAIT / 2);
        worker.open();
        timely.awaitEntered(1);
        worker = timely;
        return late;
    }

    @Test
    void aDeferredTaskCanBeRemoved() {
        Runnable late = deferOne();

        assertThat(pool.remove(late)).isTrue();
        pool.finish();

        assertThat(ran).isEmpty();
    }

    @Test
    void shutdownNowHandsADeferredTaskBack() {
        Runnable late = deferOne();

        assertThat(pool.shutdownNow()).containsExactly(late);
    }

    @Test
    void aDeferredTaskRunsAfterShutdown() {
        deferOne();

        pool.shutdown();
        worker.open();

        await().untilAsserted(() -> assertThat(ran).containsExactly("late"));
    }

    @Test
    void aQueueWithAnOrderOfItsOwnKeepsIt() {
        start(new PriorityBlockingQueue<>(4, Comparator.comparingInt(Object::hashCode)));

        assertThat(pool.pool().meter().deferral()).isNull();
    }
}
