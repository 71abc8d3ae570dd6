package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a {@link TaskListener} hears, whichever way a task takes through its executor. */
class TaskListenerTest extends PoolFixture implements TaskListener {
    private final Queue<Object> submitted = new ConcurrentLinkedQueue<>();
    private final Queue<Object> over = new ConcurrentLinkedQueue<>();

    @Override
    public void submitted(Object task) {
        submitted.add(task);
    }

    @Override
    public boolean hearsEnds() {
        return true;
    }

    @Override
    public void ended(Object task, long waited, long ran, boolean failed) {
        over.add(task);
    }

    @Override
    public void rejected(Object task) {
        over.add(task);
    }

    @BeforeEach
    void listen() {
        WovenJvm.POOLS.listenedTo(true);
    }

    @AfterEach
    void stopListening() {
        WovenJvm.POOLS.listenedTo(false);
    }

    @ParameterizedTest
    @MethodSource("io.safca.pool.StaffingSetup#available")
    void everyTaskBeginsOnceAndEndsOrIsRejectedOnce(StaffingSetup setup) {
        TestPool pool = open(new TestPool(setup));
        pool.prestartCoreThread();
        pool.pool().meter().pace(1_000_000, Nanos.SECOND);
        pool.pool().listen(this);
        pool.setRejectedExecutionHandler((task, executor) -> {});
        pool.follow(setup);
        List<Gate> tasks = Stream.generate(pool::gate).limit(20).toList();
        tasks.forEach(pool::execute);
        tasks.forEach(Gate::open);

        await().until(() -> over.size() >= tasks.size());
        assertThat(submitted).containsExactlyElementsOf(tasks);
        assertThat(over).containsExactlyInAnyOrderElementsOf(tasks);
    }

    @ParameterizedTest
    @EnumSource(ServerPool.Family.class)
    void soItIsInAServersPool(ServerPool.Family family) {
        ServerPool server = family.start();
        try {
            server.executor().execute(NOTHING);
            Pool pool = WovenJvm.POOLS.of(server.executor());
            await().until(() -> pool.meter().drain().size() == 1);
            pool.listen(this);
            List<Gate> tasks =
                    Stream.generate(Gate::new).limit(ServerPool.SIZE + 2).toList();
            tasks.forEach(server.executor()::execute);
            tasks.forEach(Gate::open);

            await().untilAsserted(() ->
                    assertThat(over).filteredOn(task -> task != NOTHING).containsExactlyInAnyOrderElementsOf(tasks));
            assertThat(submitted).containsExactlyElementsOf(tasks);
        } finally {
            server.stop().run();
        }
    }
}
