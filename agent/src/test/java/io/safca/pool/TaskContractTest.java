package io.safca.pool;

import static io.safca.pool.TestPool.CAPACITY;
import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.model.Sample.Finished;
import io.safca.protocol.state.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskContractTest extends ExecutorContract {
    private record Ranked(int rank, List<Integer> ran) implements Runnable {
        @Override
        public void run() {
            ran.add(rank);
        }
    }

    @Test
    void hooksSeeTheSubmittedTaskOnItsOwnThread() {
        List<List<Object>> before = new CopyOnWriteArrayList<>();
        List<List<Object>> after = new CopyOnWriteArrayList<>();
        TestPool pool = open(new TestPool(setup) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                before.add(List.of(task, thread));
            }

            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                after.add(List.of(task, Thread.currentThread()));
            }
        });
        Gate gate = pool.start().fill();
        pool.finish();

        List<List<Object>> ran = gate.entered.stream()
                .map(thread -> List.<Object>of(gate, thread))
                .toList();
        assertThat(ran).hasSize(mostRunning() + CAPACITY);
        assertThat(before).containsExactlyInAnyOrderElementsOf(ran);
        assertThat(after).containsExactlyInAnyOrderElementsOf(ran);
    }

    @Test
    void removedAndCancelledTasksDoNotRun() {
        TestPool pool = started();
        pool.occupy();
        List<Integer> ran = new CopyOnWriteArrayList<>();
        Runnable removed = new Ranked(1, ran);
        Runnable kept = new Ranked(3, ran);
        pool.execute(removed);
        Future<?> cancelled = pool.submit(new Ranked(2, ran));
        pool.execute(kept);

        assertThat(pool.remove(removed)).isTrue();
        assertThat(cancelled.cancel(false)).isTrue();
        pool.purge();

        assertThat(pool.getQueue()).containsExactly(kept);
        pool.finish();
        assertThat(ran).containsExactly(3);
    }

    @Test
    void cancellingInterruptsOnlyThatTask() throws Exception {
        TestPool pool = started();
        Gate gate = pool.gate();
        Future<?> future = pool.submit(gate);
        gate.awaitEntered(1);
        Gate others = pool.occupy();

        future.cancel(true);

        assertThat(pool.submit(() -> Thread.currentThread().isInterrupted()).get())
                .isFalse();
        assertThat(gate.interrupted).hasValue(1);
        assertThat(others.interrupted).hasValue(0);
    }

    @Test
    void aPriorityQueueStartsUrgentTasksFirst() {
        Comparator<Runnable> byRank = Comparator.comparingInt(task -> task instanceof Ranked ranked ? ranked.rank : 0);
        TestPool pool = open(new TestPool(setup, SIZE, SIZE, new PriorityBlockingQueue<>(1, byRank)))
                .start();
        Gate one = pool.hold(1);
        pool.occupy();
        List<Integer> ran = new CopyOnWriteArrayList<>();
        List.of(4, 1, 5, 3, 2, 6).forEach(rank -> pool.execute(new Ranked(rank, ran)));

        one.open();

        await().until(() -> ran.size() == 6);
        assertThat(ran).isSorted();
    }

    @Test
    void atTheCeilingTasksQueueAndAreThenRejected() {
        TestPool pool = started();
        Gate gate = pool.fill();

        assertThatThrownBy(() -> pool.execute(gate)).isInstanceOf(RejectedExecutionException.class);

        assertThat(pool.getQueue()).hasSize(CAPACITY);
        assertThat(pool.getActiveCount()).isEqualTo(mostRunning());
        assertThat(pool.getLargestPoolSize()).isEqualTo(Math.max(SIZE, mostRunning()));
    }

    @Test
    void theApplicationsHandlerGetsTheRejectedTask() {
        TestPool pool = open(new TestPool(setup));
        List<Object> seen = new ArrayList<>();
        pool.setRejectedExecutionHandler((task, executor) -> seen.addAll(List.of(task, executor)));
        pool.start().fill();

        pool.execute(NOTHING);

        assertThat(seen).containsExactly(NOTHING, pool);
    }

    @Test
    void aTaskThatThrowsReachesTheHandlerAndThePoolCarriesOn() throws Exception {
        TestPool pool = open(new TestPool(setup, SIZE, SIZE, new LinkedBlockingQueue<>()))
                .start();
        RuntimeException thrown = new IllegalStateException("from the task");
        Gate gate = pool.gate();
        int tasks = mostRunning() + CAPACITY;
        for (int i = 0; i < tasks; i++) {
            pool.execute(() -> {
                if (!setup.usesFactory()) {
                    pool.recordUncaught(Thread.currentThread());
                }
                gate.run();
                throw thrown;
            });
        }
        gate.awaitEntered(mostRunning());

        gate.open();

        await().until(() -> pool.uncaught.size() == tasks);
        assertThat(pool.uncaught).containsOnly(thrown);
        pool.uncaught.clear();
        assertThat(pool.submit(() -> "served").get()).isEqualTo("served");
        pool.switchTo(StaffingSetup.HSHA);
        await().until(() ->
                pool.getPoolSize() == SIZE && pool.pool().lifecycle().loan() == 0);
    }

    @Test
    void aFutureKeepsItsFailureAndTheMeterSeesIt() {
        TestPool pool = started();
        RuntimeException thrown = new IllegalStateException("from the task");
        Future<?> future = pool.submit(() -> {
            throw thrown;
        });

        assertThatThrownBy(future::get).isInstanceOf(ExecutionException.class).hasCause(thrown);
        pool.finish();
        assertThat(pool.pool().meter().drain()).extracting(Finished::failed).containsExactly(true);
    }

    @Test
    void whatTheQueueThrowsReachesTheSubmitter() {
        TestPool pool = open(new TestPool(setup, SIZE, SIZE, new PriorityBlockingQueue<>()))
                .start();

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(ClassCastException.class);
    }

    @Test
    void countsAreExact() {
        TestPool pool = open(new TestPool(setup));
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        Gate gate = pool.start().fill();
        pool.execute(gate);
        pool.execute(gate);
        int accepted = mostRunning() + CAPACITY;
        assertThat(pool.pool().counts().submitted()).isEqualTo(accepted + 2);
        assertThat(pool.pool().counts().completed()).isZero();

        pool.finish();
        pool.execute(gate);

        long threads = setup.usesFactory()
                ? pool.threads.size()
                : Stream.concat(pool.threads.stream(), gate.entered.stream())
                        .distinct()
                        .count();
        assertThat(pool.pool().counts()).isEqualTo(new Counts(accepted + 3, accepted, 3, threads));
        assertThat(pool.getCompletedTaskCount()).isEqualTo(accepted);
        assertThat(pool.pool().meter().drain()).hasSize(accepted);
    }

    @Test
    void everyKindOfQueueIsServedFromAColdStart() {
        List<BlockingQueue<Runnable>> queues = List.of(
                new ArrayBlockingQueue<>(2),
                new LinkedBlockingQueue<>(),
                new LinkedBlockingDeque<>(),
                new LinkedTransferQueue<>(),
                new SynchronousQueue<>());
        for (BlockingQueue<Runnable> queue : queues) {
            TestPool pool = open(new TestPool(setup, SIZE, SIZE + 1, queue));
            pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
            AtomicInteger ran = new AtomicInteger();
            for (int i = 0; i < 50; i++) {
                pool.execute(ran::incrementAndGet);
            }
            await().alias(queue.getClass().getName()).until(() -> ran.get() == 50);
            assertThat(pool.pool().counts().submitted()).isEqualTo(50);
        }
    }
}
