package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Plan;
import io.safca.protocol.settings.Architecture;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The threads of a returned loan serve the next one, in every family of executors, and end with their pool. */
@Timeout(60)
class SpareThreadsTest extends PoolFixture {
    private static final int LOAN = 3;

    /** Returns the threads that ran a burst, once its loan is back. */
    private static Set<Thread> burst(Executor executor, Pool pool) {
        int threads = pool.shape().size() + LOAN;
        pool.follow(Plan.of(Architecture.ELASTIC), threads, 0);
        Gate gate = new Gate();
        for (int i = 1; i <= threads; i++) {
            executor.execute(gate);
            gate.awaitEntered(i);
        }
        pool.follow(Plan.HSHA, threads, 0);
        gate.open();
        await().until(() ->
                pool.spares().count() == LOAN && pool.workers().stream().noneMatch(WorkerState::running));
        return Set.copyOf(gate.entered);
    }

    @Test
    void theExecutorCountsASpareThreadOnlyWhileItServes() {
        TestPool pool = started(StaffingSetup.HSHA);
        pool.pool().spares().keep(true);

        Set<Thread> first = burst(pool, pool.pool());

        assertThat(burst(pool, pool.pool())).isEqualTo(first);
        assertThat(pool.getPoolSize()).isEqualTo(TestPool.SIZE);
        assertThat(pool.pool().counts().threadsCreated()).isEqualTo(TestPool.SIZE + LOAN);
        await().until(() -> pool.getCompletedTaskCount() == 2 * (TestPool.SIZE + LOAN));
    }

    @ParameterizedTest
    @EnumSource
    void aServersPoolReusesThemToo(ServerPool.Family family) {
        ServerPool server = family.start();
        Set<Thread> first;
        try {
            server.executor().execute(NOTHING);
            Pool pool = WovenJvm.POOLS.of(server.executor());
            await().until(() -> pool.counts().completed() == 1);
            pool.spares().keep(true);

            first = burst(server.executor(), pool);

            assertThat(burst(server.executor(), pool)).isEqualTo(first);
            assertThat(server.threads().getAsInt()).isEqualTo(ServerPool.SIZE);
        } finally {
            server.stop().run();
        }
        await().until(() -> first.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void theyEndWhenThePoolMayNoLongerBorrow() {
        TestPool pool = started(StaffingSetup.HSHA);
        pool.pool().spares().keep(true);
        burst(pool, pool.pool());

        pool.pool().spares().keep(false);

        await().until(() -> pool.liveThreads() == TestPool.SIZE);
    }

    @Test
    void theyDoNotOutliveTheResidents() {
        TestPool pool = open(new TestPool(StaffingSetup.HSHA));
        pool.setKeepAliveTime(200, TimeUnit.MILLISECONDS);
        pool.allowCoreThreadTimeOut(true);
        Gate gate = pool.hold(TestPool.SIZE);
        pool.pool().spares().keep(true);
        pool.follow(StaffingSetup.ELASTIC);
        Gate borrowed = pool.hold(LOAN);
        pool.follow(StaffingSetup.HSHA);
        borrowed.open();
        await().until(() -> pool.pool().spares().count() == LOAN);

        gate.open();

        await().until(() -> pool.liveThreads() == 0);
    }

    @Test
    void whatATaskThrowsOnAReusedThreadReachesItsHandler() {
        TestPool pool = started(StaffingSetup.HSHA);
        pool.pool().spares().keep(true);
        burst(pool, pool.pool());
        pool.hold(TestPool.SIZE);
        pool.follow(StaffingSetup.ELASTIC);
        RuntimeException thrown = new IllegalStateException();

        pool.execute(() -> {
            throw thrown;
        });

        await().until(() -> pool.uncaught.remove(thrown));
        assertThat(pool.threads).hasSize(TestPool.SIZE + LOAN);
    }
}
