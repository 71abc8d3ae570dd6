package io.safca.pool;

import static io.safca.pool.TestPool.CAPACITY;
import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.model.Plan;
import io.safca.protocol.state.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

class ThreadContractTest extends ExecutorContract {
    private static final InheritableThreadLocal<String> TENANT = new InheritableThreadLocal<>();

    @Test
    void gettersReturnWhatTheApplicationSet() {
        BlockingQueue<Runnable> queue = new ArrayBlockingQueue<>(CAPACITY);
        TestPool pool = open(new TestPool(setup, SIZE, SIZE, queue));
        ThreadFactory factory = pool.getThreadFactory();

        pool.start().fill();

        assertThat(pool.getCorePoolSize()).isEqualTo(SIZE);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(SIZE);
        assertThat(pool.getKeepAliveTime(HOURS)).isEqualTo(1);
        assertThat(pool.getQueue()).isSameAs(queue);
        assertThat(pool.getThreadFactory()).isSameAs(factory);
    }

    @Test
    void aMaximumOfTheLargestIntegerDoesNotOverflow() {
        TestPool pool = open(new TestPool(setup, SIZE, Integer.MAX_VALUE, new LinkedBlockingQueue<>()));

        Gate gate = pool.start().fill();

        assertThat(pool.threads.containsAll(gate.entered)).isEqualTo(setup.usesFactory());
        assertThat(pool.getActiveCount()).isEqualTo(mostRunning());
    }

    @Test
    void aPoolGrowsFromItsCoreToItsMaximumBeforeItRejects() {
        TestPool pool = open(new TestPool(setup, 2, SIZE + 1, new ArrayBlockingQueue<>(CAPACITY)));
        Gate gate = pool.start().hold(2);
        int running = Math.max(SIZE + 1, setup.mostRunning(SIZE + 1));

        for (int i = 2; i < running + CAPACITY; i++) {
            pool.offerInTurn(gate);
        }

        gate.awaitEntered(running);
        assertThatThrownBy(() -> pool.execute(gate)).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.pool().lifecycle().residents()).isEqualTo(SIZE + 1);
    }

    @Test
    void aPoolThatGrowsServesItsBacklog() {
        TestPool pool = started();
        Gate gate = pool.fill();

        pool.setMaximumPoolSize(SIZE + 2);
        pool.setCorePoolSize(SIZE + 2);

        await().until(() -> gate.entered.size() >= Math.min(SIZE, mostRunning()) + 2);
        assertThat(pool.getLargestPoolSize()).isLessThanOrEqualTo(Math.max(SIZE, mostRunning()) + 2);
    }

    @Test
    void aPoolThatShrinksLosesItsResidents() {
        TestPool pool = started();
        Gate gate = pool.fill();

        pool.setCorePoolSize(2);
        pool.setMaximumPoolSize(2);
        gate.open();

        gate.awaitEntered(mostRunning() + CAPACITY);
        pool.reviewUntil(() -> pool.pool().lifecycle().residents() <= 2);
    }

    @Test
    void aPoolThatBecomesSerialStopsLending() {
        TestPool pool = started();
        Gate gate = pool.fill();

        pool.setCorePoolSize(1);
        pool.setMaximumPoolSize(1);
        gate.open();

        assertThat(pool.pool().shape().kind()).isEqualTo(Kind.SERIAL);
        gate.awaitEntered(mostRunning() + CAPACITY);
        pool.reviewUntil(
                () -> pool.liveThreads() == 1 && pool.pool().lifecycle().residents() == 1);
    }

    @Test
    void aPoolThatBecomesGuardedStopsLending() {
        TestPool pool = started();

        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());

        assertThat(pool.pool().plan()).isEqualTo(Plan.HSHA);
    }

    @Test
    void coreThreadsTimeOutAndComeBack() throws Exception {
        TestPool pool = started();
        Gate gate = pool.fill();
        pool.setKeepAliveTime(5, MILLISECONDS);
        pool.allowCoreThreadTimeOut(true);

        gate.open();

        await().until(() -> pool.pool().lifecycle().residents() == 0);
        gate.awaitEntered(mostRunning() + CAPACITY);
        assertThat(pool.submit(() -> "served").get()).isEqualTo("served");
    }

    @Test
    void residentsOutliveALoanWhateverTheKeepAlive() {
        TestPool pool = started();
        pool.setKeepAliveTime(0, MILLISECONDS);
        List<Thread> residents = List.copyOf(pool.threads);
        Gate gate = pool.fill();

        gate.open();
        gate.awaitEntered(mostRunning() + CAPACITY);
        pool.switchTo(StaffingSetup.HSHA);

        await().until(() -> pool.liveThreads() == SIZE);
        assertThat(residents).allMatch(Thread::isAlive);
    }

    @Test
    void aFactoryThatGivesNoThreadCostsNoTask() {
        servesWithNoFactory(worker -> null);
    }

    @Test
    void aFactoryThatThrowsCostsNoTaskAndNeverReachesTheSubmitter() {
        servesWithNoFactory(worker -> {
            throw new OutOfMemoryError("unable to create native thread");
        });
    }

    private void servesWithNoFactory(ThreadFactory broken) {
        TestPool pool = started();
        pool.setThreadFactory(broken);
        int running = setup.usesFactory() ? Math.min(SIZE, mostRunning()) : mostRunning();
        Gate gate = pool.hold(running);

        for (int i = 0; i < CAPACITY; i++) {
            pool.execute(gate);
        }

        assertThatThrownBy(() -> pool.execute(gate)).isInstanceOf(RejectedExecutionException.class);
        gate.open();
        gate.awaitEntered(running + CAPACITY);
        assertThat(pool.threads).hasSize(SIZE);
        if (setup.usesFactory()) {
            assertThat(pool.threads).containsAll(gate.entered);
        }
    }

    @Test
    void noThreadTakesItsContextFromASubmitter() throws InterruptedException {
        Set<List<Object>> contexts = ConcurrentHashMap.newKeySet();
        TestPool pool = open(new TestPool(setup) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                boolean daemon = thread.isDaemon() && threads.contains(thread); // A virtual thread always is.
                contexts.add(Arrays.asList(daemon, thread.getContextClassLoader(), TENANT.get()));
            }
        });
        pool.start();
        Thread submitter = new Thread(() -> {
            TENANT.set("acme");
            pool.fill();
        });
        submitter.setDaemon(true);
        submitter.setContextClassLoader(ClassLoader.getPlatformClassLoader());

        submitter.start();
        submitter.join();

        assertThat(pool.getActiveCount()).isEqualTo(mostRunning());
        assertThat(contexts)
                .containsExactly(Arrays.asList(false, Thread.currentThread().getContextClassLoader(), null));
    }

    @Test
    void loansStopAtTheBudgetWhichPoolsShare() {
        budget.restrict(1, "the test");
        List<TestPool> pools = List.of(open(new TestPool(setup)), open(new TestPool(setup)));
        int loan = mostRunning() > SIZE ? 1 : 0;
        for (TestPool pool : pools) {
            pool.setRejectedExecutionHandler((task, executor) -> {});
            Gate gate = pool.start().hold(Math.min(SIZE, mostRunning()));
            for (int i = 0; i < 2 * CAPACITY; i++) {
                pool.execute(gate);
            }
        }

        if (setup.usesFactory()) {
            await().untilAsserted(() -> {
                assertThat(budget.drawn()).isEqualTo(loan);
                assertThat(pools).extracting(TestPool::getLargestPoolSize).containsExactly(SIZE + loan, SIZE);
            });
        } else {
            assertThat(budget.drawn()).isZero();
            pools.forEach(pool -> await().until(() -> pool.getActiveCount() == mostRunning()));
        }
    }
}
