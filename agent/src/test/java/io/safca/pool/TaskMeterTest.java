package io.safca.pool;

import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.safca.model.Sample.Finished;
import io.safca.protocol.Nanos;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskMeterTest extends PoolFixture {
    private static final int BATCH = 20_000;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @ParameterizedTest
    @ValueSource(ints = {1, 10_000_000})
    void theTaskPathAllocatesNothingInHsha(int tasksASecond) {
        TestPool pool = open(new TestPool(StaffingSetup.HSHA, 1, 2, new ArrayBlockingQueue<>(BATCH + 1)));
        pool.start().pool().meter().pace(tasksASecond, Nanos.SECOND);
        bytesOfABatch(pool);

        // The batch's own gates cost a little; the smallest object for each task would be 16 times this.
        assertThat(bytesOfABatch(pool)).isLessThan(BATCH);
    }

    @Test
    void norDoesItAsAPoolWakesThatHasGivenUpItsRings() {
        TestPool pool = open(new TestPool(StaffingSetup.HSHA, 1, 2, new ArrayBlockingQueue<>(BATCH)));
        pool.start().hold(1);
        pool.execute(NOTHING);
        pool.pool().meter().releaseRings(() -> true);
        long before = THREADS.getCurrentThreadAllocatedBytes();

        pool.execute(NOTHING);

        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(4000);
    }

    /** The worker is held while the batch is queued, since waiting on a queue allocates. */
    private static long bytesOfABatch(TestPool pool) {
        Gate first = pool.hold(1);
        Gate last = pool.gate();
        long workerBefore = allocatedBy(first.entered.get(0));
        long before = THREADS.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < BATCH; i++) {
            pool.execute(NOTHING);
        }
        long bySubmitter = THREADS.getCurrentThreadAllocatedBytes() - before;
        pool.execute(last);
        first.open();
        last.awaitEntered(1);
        long byWorker = allocatedBy(first.entered.get(0)) - workerBefore;
        last.open();
        return bySubmitter + byWorker;
    }

    private static long allocatedBy(Thread thread) {
        return THREADS.getThreadAllocatedBytes(thread.getId());
    }

    @Test
    void aTasksWaitAndRunTimeLieBetweenWhatTheTestSaw() {
        TestPool pool = started(StaffingSetup.HSHA);
        Gate busy = pool.hold(SIZE);
        Gate timed = pool.gate();
        long beforeOffer = Nanos.now();
        pool.execute(timed);
        long afterOffer = Nanos.now();
        await().until(() -> pool.pool().meter().oldestWait(Nanos.now()) > 5 * Nanos.MILLI);
        long beforeStart = Nanos.now();
        busy.open();
        timed.awaitEntered(1);
        long afterStart = Nanos.now();
        await().until(() -> pool.pool().counts().completed() == SIZE);
        pool.settle();
        pool.pool().meter().drain();
        long beforeEnd = Nanos.now();
        pool.finish();

        List<Finished> finished = pool.pool().meter().drain();
        long rounding = 10_000;
        assertThat(finished).hasSize(1);
        assertThat(finished.get(0).waited())
                .isBetween(beforeStart - afterOffer - rounding, afterStart - beforeOffer + rounding);
        assertThat(finished.get(0).ran()).isBetween(beforeEnd - afterStart - rounding, Nanos.now() - beforeStart);
    }

    @Test
    void underALoanItTimesEveryTaskAtAHigherRate() {
        TestPool pool = open(new TestPool(StaffingSetup.ELASTIC, SIZE, SIZE, new LinkedBlockingQueue<>()));
        TaskMeter meter = pool.start().pool().meter();
        Gate held = pool.hold(SIZE + 1);

        meter.pace(50_000, Nanos.SECOND);

        assertThat(meter.stride()).isEqualTo(1);
        held.open();
    }

    @Test
    void atAHighRateItTimesASampleAndCountsEveryTask() {
        TestPool pool = open(new TestPool(StaffingSetup.HSHA, SIZE, SIZE, new LinkedBlockingQueue<>()));
        TaskMeter meter = pool.start().pool().meter();
        meter.pace(100_000, Nanos.SECOND);
        assertThat(meter.stride()).isEqualTo(64);

        for (int i = 0; i < 6400; i++) {
            pool.execute(NOTHING);
        }
        pool.finish();

        assertThat(meter.drain()).hasSizeBetween(100 - SIZE, 100 + SIZE);
        assertThat(pool.pool().counts().completed()).isEqualTo(6400);
        meter.pace(5000, Nanos.SECOND);
        assertThat(meter.stride()).isEqualTo(1);
    }

    @Test
    void submittersThatRaceAreCountedExactly() throws InterruptedException {
        TestPool pool = open(new TestPool(StaffingSetup.HSHA, SIZE, SIZE, new LinkedBlockingQueue<>()));
        pool.start().hold(SIZE);
        AtomicInteger left = new AtomicInteger(200_000);
        Runnable submit = () -> {
            while (left.getAndDecrement() > 0) {
                pool.execute(NOTHING);
            }
        };
        List<Thread> others = Stream.generate(() -> new Thread(submit)).limit(3).toList();

        others.forEach(Thread::start);
        submit.run();
        for (Thread other : others) {
            other.join();
        }

        assertThat(pool.pool().counts().submitted()).isEqualTo(SIZE + 200_000);
    }

    @Test
    void theLoopMendsTheBacklogOfAQueueThatTheApplicationHasEmptied() {
        TestPool pool = open(new TestPool(StaffingSetup.HSHA, SIZE, SIZE, new LinkedTransferQueue<>()));
        TaskMeter meter = pool.start().pool().meter();
        pool.fill();
        assertThat(meter.sampledBacklog()).isEqualTo(TestPool.CAPACITY);

        pool.getQueue().clear();

        await().until(() -> meter.sampledBacklog() == 0);
        assertThat(meter.quickBacklog()).isZero();
    }
}
