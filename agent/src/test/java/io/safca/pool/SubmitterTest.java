package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A submitter may be a selector, and gets nothing from {@code execute} that it would not have got from a bare executor. */
class SubmitterTest extends PoolFixture {
    @ParameterizedTest
    @EnumSource(names = {"DTC", "ELASTIC", "DTC_WHEN_FULL", "ELASTIC_ON_BACKLOG"})
    void itWaitsNeitherForTheFactoryNorForAWorkerOnItsWay(StaffingSetup setup) {
        TestPool pool = started(StaffingSetup.HSHA);
        pool.hold(TestPool.SIZE);
        Gate setUp = pool.gate();
        pool.setThreadFactory(worker -> pool.newThread(() -> {
            setUp.run();
            worker.run();
        }));
        pool.follow(setup);
        Thread submitter = Thread.currentThread();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        while (setUp.entered.size() < TestPool.HEADROOM || pool.getQueue().remainingCapacity() > 0) {
            var unused = catchThrowable(() -> pool.execute(NOTHING));
        }
        long waits = threads.getThreadInfo(submitter.getId()).getWaitedCount();

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);

        // Waiting would be thousands of short parks. One or two are the executor's own lock.
        assertThat(threads.getThreadInfo(submitter.getId()).getWaitedCount() - waits)
                .isLessThan(5);
    }

    @ParameterizedTest
    @EnumSource(names = {"DTC", "ELASTIC"})
    void aQueuedTasksThreadIsMadeElsewhereAndJoinsTheResidentsGroup(StaffingSetup setup) {
        TestPool pool = started(StaffingSetup.HSHA);
        Thread resident = pool.hold(TestPool.SIZE).entered.get(0);
        Set<Thread> callers = ConcurrentHashMap.newKeySet();
        pool.setThreadFactory(worker -> {
            callers.add(Thread.currentThread());
            return pool.newThread(worker);
        });
        pool.follow(setup);

        Thread borrowed = pool.hold(1).entered.get(0);

        assertThat(callers).isNotEmpty().doesNotContain(Thread.currentThread());
        assertThat(borrowed.getThreadGroup()).isSameAs(resident.getThreadGroup());
    }

    @Test
    void aResidentThatStandsDownTakesWhatAHandOffQueueRefuses() {
        TestPool pool = open(new TestPool(StaffingSetup.DTC, TestPool.SIZE, TestPool.SIZE, new SynchronousQueue<>()))
                .start();
        budget.restrict(0, "the test");

        assertThat(pool.hold(TestPool.SIZE).entered).containsExactlyInAnyOrderElementsOf(pool.threads);
    }

    @ParameterizedTest
    @EnumSource
    void aFactoryWithNoThreadToSpareCostsNoTaskEvenAfterShutdown(StaffingSetup setup) {
        TestPool pool = open(new TestPool(setup, TestPool.SIZE, TestPool.SIZE, new LinkedBlockingQueue<>()));
        AtomicInteger made = new AtomicInteger();
        pool.setThreadFactory(worker -> made.incrementAndGet() <= TestPool.SIZE ? pool.newThread(worker) : null);
        Gate gate = pool.gate();
        Collections.nCopies(TestPool.SIZE, gate).forEach(pool::execute);
        AtomicInteger runs = new AtomicInteger();
        Collections.<Runnable>nCopies(50, runs::incrementAndGet).forEach(pool::execute);

        pool.shutdown();
        gate.open();

        await().until(pool::isTerminated);
        assertThat(runs).hasValue(50);
    }
}
