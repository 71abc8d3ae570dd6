package io.safca.pool;

import static io.safca.pool.ServerPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.model.Plan;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Kind;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import org.apache.tomcat.util.threads.TaskQueue;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What only one family of request pools does. */
@Timeout(60)
class ServerHabitsTest {
    private final Gate gate = new Gate();
    private ServerPool server;

    @BeforeEach
    void weave() {
        WovenJvm.POOLS.expunge();
    }

    @AfterEach
    void stop() {
        gate.open();
        server.stop().run();
        await().until(() -> !WovenJvm.POOLS.budget().anyLoan());
    }

    private Pool pool() {
        return WovenJvm.POOLS.of(server.executor());
    }

    private void hold(int tasks) {
        for (int i = 1; i <= tasks; i++) {
            server.executor().execute(gate);
            gate.awaitEntered(i);
        }
    }

    @Test
    void tomcatRejectsOnlyWhatItCannotForceIntoItsQueue() {
        server = ServerPool.tomcat(new TaskQueue(1));
        hold(SIZE);
        server.executor().execute(gate);

        assertThatThrownBy(() -> server.executor().execute(gate)).isInstanceOf(RejectedExecutionException.class);

        assertThat(pool().counts()).isEqualTo(new Counts(SIZE + 2, 0, 1, SIZE));
    }

    @Test
    void tomcatRenewingItsThreadsIsNoFault() {
        server = ServerPool.Family.TOMCAT.start();
        var tomcat = (org.apache.tomcat.util.threads.ThreadPoolExecutor) server.executor();
        pool().follow(Plan.of(Architecture.ELASTIC), 2 * SIZE, 0);
        hold(2 * SIZE);
        long heldAt = System.currentTimeMillis();
        await().until(() -> System.currentTimeMillis() > heldAt);
        tomcat.setThreadRenewalDelay(0);

        tomcat.contextStopping();
        gate.open();

        await().until(() ->
                pool().counts().completed() == 2 * SIZE && gate.entered.stream().anyMatch(thread -> !thread.isAlive()));
        assertThat(tomcat.getSubmittedCount()).isZero();
        assertThat(pool().takeFault()).isNull();
    }

    @Test
    void jettysProducerIsNoTaskAndHoldsNoLoan() {
        server = ServerPool.Family.JETTY.start();
        hold(SIZE);
        pool().follow(Plan.of(Architecture.ELASTIC), SIZE + 1, 0);
        Gate selecting = new Gate();
        Runnable nonBlocking = Invocable.from(Invocable.InvocationType.NON_BLOCKING, () -> {});
        Queue<Runnable> found = new ConcurrentLinkedQueue<>(List.of(nonBlocking));
        AdaptiveExecutionStrategy strategy = new AdaptiveExecutionStrategy(
                () -> {
                    if (found.isEmpty()) {
                        selecting.run();
                    }
                    return found.poll();
                },
                server.executor());
        LifeCycle.start(strategy);
        try {
            strategy.dispatch();
            selecting.awaitEntered(1);
            assertThat(pool().lifecycle().loan()).isEqualTo(1);
            assertThat(pool().workers()).filteredOn(WorkerState::setAside).hasSize(1);

            pool().follow(Plan.HSHA, SIZE, 0);
            gate.open();

            await().until(() ->
                    pool().lifecycle().loan() == 0 && pool().counts().completed() == SIZE + 1);
            assertThat(pool().counts().submitted())
                    .as("the held tasks, and the one that the producer ran")
                    .isEqualTo(SIZE + 1);
            assertThat(pool().workers()).noneMatch(WorkerState::running).hasSize(SIZE);
        } finally {
            selecting.open();
        }
    }

    @Test
    void jettysProducerIsNoTaskInsideASubclassesWrapper() {
        server = ServerPool.jetty(new QueuedThreadPool(SIZE, 1) {
            @Override
            public void execute(Runnable job) {
                super.execute(() -> job.run());
            }
        });
        AdaptiveExecutionStrategy strategy = new AdaptiveExecutionStrategy(
                () -> {
                    gate.run();
                    return null;
                },
                server.executor());
        LifeCycle.start(strategy);

        strategy.dispatch();
        gate.awaitEntered(1);
        server.executor().execute(gate);
        gate.awaitEntered(2);

        assertThat(pool().workers()).filteredOn(WorkerState::setAside).hasSize(1);
        assertThat(pool().counts().submitted()).isEqualTo(1);
    }

    @Test
    void jettyWithABoundedQueueIsGuarded() {
        server = ServerPool.jetty(new QueuedThreadPool(SIZE, 1, new BlockingArrayQueue<>(7)));

        assertThat(pool().shape().kind()).isEqualTo(Kind.GUARDED);
        assertThat(pool().shape().capacity()).isEqualTo(7);
    }

    @Test
    void jettyStartedAgainIsAdoptedAgain() {
        server = ServerPool.Family.JETTY.start();
        Pool first = pool();
        server.stop().run();

        LifeCycle.start((QueuedThreadPool) server.executor());
        hold(2);

        assertThat(first.ended()).isTrue();
        assertThat(pool().name()).hasToString(first.name().toString());
        assertThat(pool().counts().submitted()).isEqualTo(2);
    }
}
