package io.safca.pool;

import static io.safca.pool.TestPool.CAPACITY;
import static io.safca.pool.WovenJvm.PATIENCE;
import static io.safca.pool.WovenJvm.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ShutdownContractTest extends ExecutorContract {
    @Test
    void shutdownRefusesNewTasksAndFinishesTheRestUninterrupted() throws InterruptedException {
        TestPool pool = started();
        Gate gate = pool.fill();

        pool.shutdown();

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();
        assertThat(pool.isTerminating()).isTrue();
        gate.open();
        assertThat(pool.awaitTermination(PATIENCE.toMillis(), MILLISECONDS)).isTrue();
        assertThat(gate.entered).hasSize(mostRunning() + CAPACITY);
        assertThat(gate.interrupted).hasValue(0);
    }

    @Test
    void shutdownNowInterruptsEveryTaskAndHandsBackTheQueue() throws InterruptedException {
        TestPool pool = started();
        Gate gate = pool.fill();

        List<Runnable> handedBack = pool.shutdownNow();

        assertThat(handedBack).hasSize(CAPACITY).containsOnly(gate);
        assertThat(pool.awaitTermination(PATIENCE.toMillis(), MILLISECONDS)).isTrue();
        assertThat(gate.interrupted).hasValue(mostRunning());
        assertThat(gate.entered).hasSize(mostRunning());
    }

    @Test
    void anIdlePoolTerminatesAndEnds() {
        TestPool pool = started();

        pool.shutdown();

        await().until(pool::isTerminated);
        assertThat(pool.pool().ended()).isTrue();
    }

    @Test
    void terminatedRunsOnceAfterTheLastTask() {
        AtomicLong completedThen = new AtomicLong();
        TestPool pool = open(new TestPool(setup) {
            @Override
            protected void terminated() {
                super.terminated();
                completedThen.set(getCompletedTaskCount());
            }
        });
        Gate last = pool.start().hold(1);
        Gate rest = pool.fill();
        pool.shutdown();
        rest.open();
        await().until(() -> pool.getCompletedTaskCount() == mostRunning() + CAPACITY - 1);
        assertThat(pool.terminations).hasValue(0);

        last.open();

        await().until(pool::isTerminated);
        assertThat(pool.terminations).hasValue(1);
        assertThat(completedThen).hasValue(mostRunning() + CAPACITY);
    }

    @Test
    void aTaskCanShutItsOwnPoolDown() throws Exception {
        TestPool pool = started();

        boolean interrupted = pool.submit(() -> {
                    pool.shutdown();
                    return Thread.currentThread().isInterrupted();
                })
                .get();

        assertThat(interrupted).isFalse();
        await().until(pool::isTerminated);
    }
}
