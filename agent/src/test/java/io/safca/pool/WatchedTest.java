package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Kind;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** The executors whose tasks are first seen as they start. */
@Timeout(60)
class WatchedTest {
    private final Gate gate = new Gate();

    @BeforeEach
    void weave() {
        WovenJvm.POOLS.expunge();
    }

    @AfterEach
    void release() {
        gate.open();
    }

    @Test
    void aScheduledPoolsBacklogIsItsOverdueTasks() {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
        executor.execute(gate);
        gate.awaitEntered(1);

        executor.execute(gate);
        Future<?> later = executor.schedule(gate, 1, TimeUnit.HOURS);

        await().until(() -> WovenJvm.POOLS.of(executor).meter().sampledBacklog() == 1);
        assertThat(executor.getQueue()).hasSize(2);
        later.cancel(false);
        executor.shutdown();
    }

    @Test
    void aForkJoinPoolShowsItsWorkersAndItsBacklog() {
        ForkJoinPool executor = new ForkJoinPool(2);
        for (int i = 1; i <= 2; i++) {
            executor.execute(gate);
            gate.awaitEntered(i);
        }
        executor.execute(gate);

        Pool pool = WovenJvm.POOLS.of(executor);
        assertThat(pool.name().stem()).isEqualTo("ForkJoinPool");
        assertThat(pool.shape().kind()).isEqualTo(Kind.GUARDED);
        assertThat(pool.shape().architectures()).containsExactly("HSHA", "ELASTIC");
        assertThat(pool.workers()).hasSize(2).allMatch(WorkerState::running);
        await().until(() -> pool.meter().sampledBacklog() == 1);

        gate.open();
        executor.shutdown();
        await().until(() -> pool.adapter().isGone() && pool.workers().isEmpty());
        assertThat(pool.counts()).isEqualTo(new Counts(3, 3, 0, 2));
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void threadPerTaskExecutorsFromOneSiteShareAPool() throws ReflectiveOperationException {
        Method factory = Executors.class.getMethod("newVirtualThreadPerTaskExecutor");
        for (int i = 0; i < 3; i++) {
            ExecutorService executor = (ExecutorService) factory.invoke(null);
            executor.execute(gate);
            executor.shutdown();
        }
        gate.awaitEntered(3);

        List<Pool> pools = WovenJvm.NAMED.stream()
                .filter(pool -> pool.name().stem().startsWith("WatchedTest.threadPerTask"))
                .toList();
        assertThat(pools).singleElement().extracting(Pool::counts).isEqualTo(new Counts(3, 0, 0, 3));
        assertThat(WovenJvm.NAMED)
                .as("the carriers' pool")
                .noneMatch(pool -> pool.workers().stream().anyMatch(WatchedTest::carries));

        gate.open();
        await().until(() -> pools.get(0).counts().completed() == 3);
    }

    private static boolean carries(WorkerState state) {
        Thread thread = state.thread();
        return thread != null && thread.getClass().getSimpleName().equals("CarrierThread");
    }
}
