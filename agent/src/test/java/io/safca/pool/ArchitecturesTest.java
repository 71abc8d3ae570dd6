package io.safca.pool;

import static io.safca.pool.TestPool.CAPACITY;
import static io.safca.pool.TestPool.HEADROOM;
import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.settings.Architecture;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each architecture is what its name says. */
class ArchitecturesTest extends PoolFixture {
    /** The threads of tasks that come one at a time to a pool at rest. */
    private static List<Thread> threadsOf(TestPool pool, int tasks) throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < tasks; i++) {
            Thread thread = pool.submit(Thread::currentThread).get();
            threads.add(thread);
            await().until(() -> pool.pool().workers().stream()
                    .noneMatch(state -> state.running() && thread.equals(state.thread())));
            pool.settle();
        }
        return threads;
    }

    private static long onTheBench(TestPool pool) {
        return pool.threads.stream()
                .filter(thread -> LockSupport.getBlocker(thread) instanceof ParkedWorkers)
                .count();
    }

    @ParameterizedTest
    @EnumSource(names = {"HSHA", "ELASTIC", "DTC_WHEN_FULL", "ELASTIC_ON_BACKLOG"})
    void residentsServeACalmLoad(StaffingSetup setup) throws Exception {
        TestPool pool = started(setup);

        assertThat(threadsOf(pool, 10)).isSubsetOf(pool.threads);

        assertThat(pool.threads).hasSize(SIZE);
        assertThat(onTheBench(pool)).isZero();
    }

    @Test
    void dtcGivesEachTaskANewThreadThatEndsWithIt() throws Exception {
        TestPool pool = started(StaffingSetup.DTC);
        List<Thread> residents = List.copyOf(pool.threads);

        List<Thread> threads = threadsOf(pool, 10);

        assertThat(threads).doesNotHaveDuplicates().doesNotContainAnyElementsOf(residents);
        await().until(() -> threads.stream().noneMatch(Thread::isAlive));
        assertThat(onTheBench(pool)).isEqualTo(SIZE);
    }

    @Test
    void dtcHoldsFromThePoolsFirstTask() throws Exception {
        assertThat(threadsOf(open(new TestPool(StaffingSetup.DTC)), 10)).doesNotHaveDuplicates();
    }

    @Test
    void lfHasOneLeaderAndPromotesTheLastFollowerToSitDown() throws Exception {
        TestPool pool = started(StaffingSetup.LF);
        assertThat(onTheBench(pool)).isEqualTo(SIZE - 1);

        List<Thread> threads = threadsOf(pool, 10);

        // Two threads take turns, and the third stays cold.
        assertThat(threads.stream().distinct()).hasSize(2);
        await().until(() -> onTheBench(pool) == SIZE - 1);
    }

    @Test
    void lfPromotesAFollowerBeforeTheTaskRuns() throws Exception {
        TestPool pool = started(StaffingSetup.LF);

        assertThat(pool.submit(() -> pool.pool().workerCounts().ready()).get()).isEqualTo(1);
    }

    @Test
    void aHandOffQueueRefusesLf() {
        TestPool pool = open(new TestPool(StaffingSetup.LF, SIZE, SIZE, new SynchronousQueue<>()));

        assertThat(pool.start().pool().architecture()).isEqualTo(Architecture.HSHA);
    }

    @ParameterizedTest
    @MethodSource("io.safca.pool.StaffingSetup#available")
    void aSerialPoolRefusesEverything(StaffingSetup setup) {
        TestPool pool = open(new TestPool(setup, 1, 8, new LinkedBlockingQueue<>()));
        Gate gate = pool.hold(1);

        for (int i = 0; i < 2 * CAPACITY; i++) {
            pool.execute(gate);
        }
        pool.finish();

        assertThat(pool.threads).hasSize(1);
    }

    @Test
    void elasticLendsForATaskThatWouldWaitAndKeepsTheThreadForTheNext() throws Exception {
        TestPool pool = started(StaffingSetup.ELASTIC);
        Gate residents = pool.hold(SIZE);

        List<Thread> threads = threadsOf(pool, 5);

        assertThat(threads).containsOnly(threads.get(0)).doesNotContainAnyElementsOf(residents.entered);
        assertThat(pool.pool().lifecycle().loan()).isEqualTo(1);
    }

    @Test
    void elasticReturnsOnlyItsSurplus() {
        TestPool pool = started(StaffingSetup.ELASTIC);
        pool.hold(SIZE + 1);
        pool.hold(HEADROOM - 1).open();

        pool.reviewUntil(() -> pool.pool().lifecycle().loan() == 1);

        assertThat(pool.getActiveCount()).isEqualTo(SIZE + 1);
    }

    @Test
    void aCreditLetsItsSlackWaitAndFlipsOnce() {
        TestPool pool = started(StaffingSetup.ELASTIC_ON_BACKLOG);
        Gate gate = pool.hold(SIZE);

        pool.execute(gate);
        assertThat(pool.pool().architecture()).isEqualTo(Architecture.HSHA);
        pool.execute(gate);

        gate.awaitEntered(SIZE + 2);
        assertThat(pool.pool().architecture()).isEqualTo(Architecture.ELASTIC);
        assertThat(pool.pool().history().flips()).isEqualTo(1);
        gate.open();
        await().until(() -> pool.pool().architecture() == Architecture.HSHA);
    }

    @Test
    void safcaQFlipsAtAFullQueueAndBackAtALowOne() throws Exception {
        TestPool pool = started(StaffingSetup.DTC_WHEN_FULL);
        Gate gate = pool.hold(SIZE);
        for (int i = 1; i < CAPACITY; i++) {
            pool.execute(gate);
        }
        assertThat(pool.pool().architecture()).isEqualTo(Architecture.HSHA);

        pool.execute(gate);

        gate.awaitEntered(SIZE + HEADROOM);
        assertThat(pool.pool().architecture()).isEqualTo(Architecture.DTC);
        gate.open();
        gate.awaitEntered(SIZE + CAPACITY);
        pool.submit(NOTHING).get();
        await().until(() -> pool.pool().architecture() == Architecture.HSHA);
        assertThat(pool.pool().history().flips()).isEqualTo(1);
    }

    @Test
    void belowItsSizeAPoolBenchesResidentsAndKeepsThem() {
        TestPool pool = started(StaffingSetup.ELASTIC_BELOW_SIZE);
        Gate gate = pool.fill();
        assertThat(onTheBench(pool)).isEqualTo(1);

        pool.follow(StaffingSetup.HSHA);

        gate.awaitEntered(SIZE);
        assertThat(pool.threads).hasSize(SIZE);
    }

    @ParameterizedTest
    @EnumSource(names = {"DTC", "ELASTIC", "DTC_WHEN_FULL", "ELASTIC_ON_BACKLOG"})
    void aClumpOnAFiveSlotQueueGetsThreadsAndIsNotRejected(StaffingSetup setup) {
        int ceiling = 40;
        for (int clump = 0; clump < 10; clump++) {
            TestPool pool = open(new TestPool(setup, 10, 10, new ArrayBlockingQueue<>(CAPACITY)))
                    .start();
            pool.pool().follow(setup.plan, ceiling, 0);
            Gate gate = pool.gate();

            // Workers that are on their way to queued tasks count towards the ceiling, and nobody waits for them.
            int clumpSize = ceiling - 10;
            for (int i = 0; i < clumpSize; i++) {
                pool.execute(gate);
            }

            await().until(() -> gate.entered.size() + pool.getQueue().size() == clumpSize);
            pool.finish();
        }
    }

    @ParameterizedTest
    @MethodSource("io.safca.pool.StaffingSetup#available")
    void aSwitchToAnyOtherSetupServesTheBacklogAndInterruptsNothing(StaffingSetup from) {
        for (StaffingSetup to : StaffingSetup.available()) {
            TestPool pool = started(from);
            Gate gate = pool.fill();

            pool.follow(to);

            if (to != StaffingSetup.DTC_WHEN_FULL) { // That one acts on arrivals.
                await().alias(to.name()).until(() -> gate.entered.size() >= to.mostRunning(SIZE));
            }
            gate.open();
            gate.awaitEntered(from.mostRunning(SIZE) + CAPACITY);
            assertThat(gate.interrupted).hasValue(0);
            pool.finish();
        }
    }
}
