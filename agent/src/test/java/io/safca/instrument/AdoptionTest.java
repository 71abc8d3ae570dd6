package io.safca.instrument;

import static io.safca.pool.WovenJvm.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Pools;
import io.safca.pool.WorkerState;
import io.safca.pool.WovenJvm;
import io.safca.protocol.state.Kind;
import io.safca.thread.AgentThreads;
import java.lang.ref.WeakReference;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kind and the name that an executor gets. */
class AdoptionTest {
    private static final Pools POOLS = WovenJvm.POOLS;

    private final List<ThreadPoolExecutor> executors = new ArrayList<>();

    @AfterEach
    void shutDown() {
        executors.forEach(ThreadPoolExecutor::shutdownNow);
        await().until(() -> executors.stream().allMatch(ThreadPoolExecutor::isTerminated));
    }

    private Pool adopt(ThreadPoolExecutor executor) {
        executors.add(executor);
        executor.execute(() -> {});
        return POOLS.of(executor);
    }

    private static ThreadPoolExecutor executor(int core, int maximum, BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(core, maximum, 1, SECONDS, queue);
    }

    private void assertShape(ThreadPoolExecutor executor, Kind kind, int size, String reason) {
        PoolShape shape = adopt(executor).shape();
        assertThat(shape.kind()).isEqualTo(kind);
        assertThat(shape.size()).isEqualTo(size);
        assertThat(shape.reason()).contains(reason);
    }

    @Test
    void serial() {
        assertShape(executor(1, 1, new ArrayBlockingQueue<>(5)), Kind.SERIAL, 1, "maximum is one");
        assertShape(executor(1, 50, new LinkedBlockingQueue<>()), Kind.SERIAL, 1, "unbounded queue");
        assertShape(executor(0, 50, new LinkedBlockingQueue<>()), Kind.SERIAL, 1, "unbounded queue");
        assertShape(executor(1, 50, new LinkedBlockingQueue<>() {}), Kind.SERIAL, 1, "unbounded queue");
    }

    @Test
    void notLendable() {
        assertShape(new ScheduledThreadPoolExecutor(4), Kind.GUARDED, 4, "schedule");
        assertShape(new ScheduledThreadPoolExecutor(1), Kind.SERIAL, 1, "schedule");
        assertShape(
                (ThreadPoolExecutor) Executors.newCachedThreadPool(), Kind.NOT_LENDABLE, Integer.MAX_VALUE, "no limit");
    }

    @Test
    void guardedByItsHandler() {
        RejectedExecutionHandler custom = (task, executor) -> {};
        for (RejectedExecutionHandler handler : List.of(
                new ThreadPoolExecutor.CallerRunsPolicy(),
                new ThreadPoolExecutor.DiscardPolicy(),
                new ThreadPoolExecutor.DiscardOldestPolicy(),
                new ThreadPoolExecutor.AbortPolicy() {},
                custom)) {
            assertShape(
                    new ThreadPoolExecutor(2, 4, 1, SECONDS, new ArrayBlockingQueue<>(5), handler),
                    Kind.GUARDED,
                    4,
                    handler == custom
                            ? "a lambda in " + getClass().getName()
                            : handler.getClass().getName());
        }
    }

    @Test
    void guardedByItsQueue() {
        BlockingQueue<Runnable> growsFirst = new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                return false;
            }
        };
        assertShape(executor(0, 200, new SynchronousQueue<>()), Kind.GUARDED, 200, "hand-off");
        assertShape(executor(2, 8, new LinkedBlockingQueue<>() {}), Kind.GUARDED, 2, "unknown class");
        assertShape(executor(1, 8, growsFirst), Kind.GUARDED, 8, "unknown class");
    }

    @Test
    void theJdkCountsAsALibrary() {
        assertThat(Origins.libraryOf(FutureTask.class)).isEqualTo("the JDK");
        assertThat(Origins.libraryOf(Driver.class)).isEqualTo("the JDK");
        assertThat(Origins.libraryOf(getClass())).isNull();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            com/zaxxer/hikari/util/Maker, HikariCP
            org/apache/kafka/common/Maker, Kafka
            kafka/server/Maker, Kafka
            org/elasticsearch/common/Maker, Elasticsearch
            org/apache/lucene/index/Maker, Lucene
            """)
    void guardedBecauseALibraryMadeIt(String maker, String library) throws Exception {
        assertShape(new PoolMakingLoader(maker).makePool(), Kind.GUARDED, 4, "belongs to " + library);
    }

    @Test
    void thePoolsOfRmiAreIgnored() throws Exception {
        assertThat(adopt(new PoolMakingLoader("sun/rmi/transport/Maker").makePool()))
                .isNull();
    }

    @Test
    void ordinary() {
        String reason = "not known to serve requests";
        assertShape((ThreadPoolExecutor) Executors.newFixedThreadPool(4), Kind.ORDINARY, 4, reason);
        assertShape(executor(1, 6, new ArrayBlockingQueue<>(5)), Kind.ORDINARY, 6, reason);
        assertShape(executor(8, Integer.MAX_VALUE, new LinkedBlockingQueue<>()), Kind.ORDINARY, 8, reason);
        assertShape(executor(2, 9, new PriorityBlockingQueue<>()), Kind.ORDINARY, 2, reason);
        assertShape(
                new ThreadPoolExecutor(2, 3, 1, SECONDS, new LinkedBlockingQueue<>(9)) {}, Kind.ORDINARY, 3, reason);
    }

    @Test
    void poolsThatRunTheirOwnWorkersAndTheAgentsOwnAreIgnored() throws Exception {
        ThreadPoolExecutor ownWorkers = new ThreadPoolExecutor(2, 2, 1, SECONDS, new SynchronousQueue<>()) {
            @Override
            public void execute(Runnable task) {
                new Thread(task).start();
            }

            @Override
            public BlockingQueue<Runnable> getQueue() {
                throw new UnsupportedOperationException();
            }
        };
        FutureTask<WorkerState> task = new FutureTask<>(() -> WorkerState.of(Thread.currentThread()));

        AgentThreads.run(task);

        assertThat(task.get()).isNull();
        assertThat(adopt(ownWorkers)).isNull();
    }

    private static ThreadPoolExecutor withThreadsNamed(String name) {
        return (ThreadPoolExecutor) Executors.newFixedThreadPool(2, worker -> new Thread(worker, name));
    }

    @Test
    void aPoolWithDefaultThreadNamesIsNamedForItsSite() {
        ThreadPoolExecutor subclass = new ThreadPoolExecutor(2, 2, 1, SECONDS, new LinkedBlockingQueue<>()) {};

        assertThat(adopt(subclass).name()).hasToString("AdoptionTest.aPoolWithDefaultThreadNamesIsNamedForItsSite");
    }

    @Test
    void livePoolsAreNumberedAndAFreeNameIsTakenAgain() {
        ThreadPoolExecutor first = withThreadsNamed("orders-1");
        assertThat(adopt(first).name()).hasToString("orders");
        assertThat(adopt(withThreadsNamed("orders-2-1")).name()).hasToString("orders-2");
        assertThat(adopt(withThreadsNamed("orders-1")).name()).hasToString("orders-3");

        first.shutdown();
        await().until(first::isTerminated);

        assertThat(adopt(withThreadsNamed("orders-1")).name()).hasToString("orders");
    }

    @Test
    void aDroppedExecutorAndTheClassLoaderThatMadeItAreCollected() throws Exception {
        WeakReference<ClassLoader> loader = useAndDrop();

        await().until(() -> {
            System.gc();
            return loader.refersTo(null);
        });
    }

    private static WeakReference<ClassLoader> useAndDrop() throws Exception {
        PoolMakingLoader application = new PoolMakingLoader("shop/Maker");
        ThreadPoolExecutor executor = application.makePool();
        executor.setThreadFactory(worker -> {
            Thread thread = new Thread(worker);
            thread.setContextClassLoader(application);
            return thread;
        });
        executor.setCorePoolSize(0);
        FutureTask<Void> submit = new FutureTask<>(() -> executor.execute(() -> {}), null);
        Thread submitter = new Thread(submit);
        submitter.setContextClassLoader(application);
        submitter.start();
        submit.get();
        return new WeakReference<>(application);
    }
}
