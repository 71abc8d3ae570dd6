package io.safca.jdbc;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.pool.WovenJvm;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real connection pools, under a pool of three threads that borrows one for every other task. */
class ConnectionGateTest {
    private static final int SIZE = 3;
    private static final int BURST = 12;

    /** Longer than a test may take, so that no timeout is what ends a wait. */
    private static final Duration LONG = WovenJvm.PATIENCE.multipliedBy(3);

    private final List<DataSource> opened = new ArrayList<>();
    private final CountDownLatch go = new CountDownLatch(1);
    private final AtomicInteger holding = new AtomicInteger();
    private LendingPool pool = new LendingPool(SIZE, 0);

    @AfterEach
    void close() throws Exception {
        go.countDown();
        pool.close();
        for (DataSource source : opened) {
            ConnectionPoolLibrary.close(source);
        }
        assertThat(WovenJvm.WARNINGS).noneMatch(line -> line.matches(".*(DataSource|Connection|Proxy).*"));
    }

    @ParameterizedTest
    @EnumSource(ConnectionPoolLibrary.class)
    void aBurstOfNestedTransactionsIsServed(ConnectionPoolLibrary library) {
        DataSource source = open(library, SIZE + 1, LONG);

        pool.submit(BURST, () -> hold(source, () -> use(source)));

        awaitHoldingAndWaiting(SIZE, BURST - SIZE);
        finish();
    }

    @ParameterizedTest
    @EnumSource(ConnectionPoolLibrary.class)
    void wrappersAndProxiesCountAsTheSourceBeneathThem(ConnectionPoolLibrary library) {
        DataSource source = open(library, SIZE + 1, LONG);
        DataSource proxy = DelegatingDataSource.proxyOf(new DelegatingDataSource(source));
        pool.submit(1, () -> use(proxy));
        pool.assertAllSucceed();

        pool.submit(BURST / 3, () -> hold(proxy, () -> use(source)));
        pool.submit(BURST / 3, () -> hold(source, () -> use(proxy)));
        pool.submit(
                BURST / 3, () -> hold(new DelegatingDataSource(source), () -> use(new DelegatingDataSource(source))));

        awaitHoldingAndWaiting(SIZE, BURST - SIZE);
        finish();
    }

    @ParameterizedTest
    @EnumSource(ConnectionPoolLibrary.class)
    void closingAConnectionFreesItsPlaceBeforeTheTaskEnds(ConnectionPoolLibrary library) {
        DataSource source = new DelegatingDataSource(open(library, SIZE + 1, LONG));

        pool.submit(BURST, () -> {
            use(source);
            holding.incrementAndGet();
            go.await();
        });

        awaitHoldingAndWaiting(BURST, 0);
        finish();
    }

    @ParameterizedTest
    @EnumSource(ConnectionPoolLibrary.class)
    void withMoreThreadsThanConnectionsOneStaysSpareOnceNestingIsSeen(ConnectionPoolLibrary library) {
        resize(8, 0);
        DataSource source = new DelegatingDataSource(open(library, 4, LONG));
        nestOnce(source);
        pool.submit(9, go::await);

        pool.submit(BURST, () -> hold(source, () -> use(source)));

        awaitHoldingAndWaiting(3, BURST - 3);
        finish();
    }

    @ParameterizedTest
    @EnumSource(ConnectionPoolLibrary.class)
    void aWaiterGoesOnToTheSourceAfterThatSourcesTimeout(ConnectionPoolLibrary library) throws SQLException {
        DataSource source = open(library, SIZE + 1, Duration.ofSeconds(1));
        fill(source, SIZE + 1);
        DataSource wrapper = new DelegatingDataSource(source);
        pool.submit(SIZE, () -> hold(wrapper, () -> {}));
        awaitHoldingAndWaiting(SIZE, 0);

        pool.submit(1, () -> hold(wrapper, () -> {}));

        awaitHoldingAndWaiting(SIZE + 1, 0);
        finish();
    }

    /** As behind a locked table. With no loan, they would have waited in the queue. */
    @Test
    void theOthersOfALineThatStandsStillDoNotFailAtTheSource() throws Exception {
        DataSource source = open(ConnectionPoolLibrary.DBCP2, SIZE + 1, Duration.ofMillis(250));
        fill(source, SIZE + 1);
        pool.submit(SIZE, () -> hold(source, () -> {}));
        awaitHoldingAndWaiting(SIZE, 0);

        pool.submit(4, () -> hold(source, () -> {}));

        awaitHoldingAndWaiting(SIZE + 1, 3);
        Thread.sleep(750); // Long enough for the gate and then the source to time out.
        finish();
    }

    /** The last has waited for longer than the timeout, as it would have in the queue. */
    @Test
    void aLineThatMovesDoesNotTimeOut() throws Exception {
        DataSource source = open(ConnectionPoolLibrary.DBCP2, 2 * SIZE, Duration.ofSeconds(2));
        Semaphore turns = new Semaphore(0);
        int tasks = 30;
        pool.submit(tasks, () -> {
            try (Connection connection = source.getConnection()) {
                try {
                    assertThat(holding.incrementAndGet()).isLessThanOrEqualTo(SIZE);
                    turns.acquire();
                } finally {
                    holding.decrementAndGet();
                }
            }
        });

        for (int i = 0; i < tasks; i++) {
            Thread.sleep(100);
            turns.release();
        }

        pool.assertAllSucceed();
    }

    /** Here holders often wait for the gate's own lock while a waiter has it, which is no reason to let that one in. */
    @Test
    void aBusyGateLetsNoExtraTaskIn() {
        resize(2, 0);
        DataSource source = open(ConnectionPoolLibrary.HIKARI, BURST, LONG);

        pool.submit(BURST, () -> {
            for (int i = 0; i < 20; i++) {
                try (Connection connection = source.getConnection()) {
                    try {
                        assertThat(holding.incrementAndGet()).isLessThanOrEqualTo(2);
                        for (int nested = 0; nested < 2000; nested++) {
                            use(source);
                        }
                    } finally {
                        holding.decrementAndGet();
                    }
                }
            }
        });

        pool.assertAllSucceed();
    }

    @Test
    void withNoLoanNobodyWaitsEvenForTheSpare() {
        DataSource source = open(ConnectionPoolLibrary.HIKARI, SIZE, LONG);
        nestOnce(source);

        for (int i = 1; i <= SIZE; i++) {
            pool.submit(1, () -> hold(source, () -> {}));
            awaitHoldingAndWaiting(i, 0);
        }
        finish();
    }

    @Test
    void aStandingLoanCountsAsSize() {
        resize(SIZE, 2);
        DataSource source = open(ConnectionPoolLibrary.HIKARI, BURST, LONG);

        pool.submit(BURST, () -> hold(source, () -> {}));

        awaitHoldingAndWaiting(SIZE + 2, BURST - SIZE - 2);
        finish();
    }

    @Test
    void anInterruptedWaiterReachesTheSourceStillInterrupted() {
        DataSource source = new DelegatingDataSource(ConnectionPoolLibrary.unpooled()) {
            @Override
            public Connection getConnection() throws SQLException {
                if (Thread.interrupted()) {
                    throw new SQLException("the source's own answer");
                }
                return super.getConnection();
            }
        };
        pool.submit(SIZE, () -> hold(source, () -> {}));
        awaitHoldingAndWaiting(SIZE, 0);
        Future<?> waiter =
                pool.submit(() -> assertThatThrownBy(source::getConnection).hasMessage("the source's own answer"));
        awaitHoldingAndWaiting(SIZE, 1);

        pool.waiting().forEach(Thread::interrupt);

        await().until(waiter::isDone);
        finish();
    }

    @Test
    void aFailedCallFreesItsPlaceAndThrowsTheSourcesOwnException() {
        SQLException refusal = new SQLException("no");
        DataSource source = new DelegatingDataSource(ConnectionPoolLibrary.unpooled()) {
            @Override
            public Connection getConnection() throws SQLException {
                throw refusal;
            }
        };

        pool.submit(BURST, () -> {
            assertThatThrownBy(source::getConnection).isSameAs(refusal);
            holding.incrementAndGet();
            go.await();
        });

        awaitHoldingAndWaiting(BURST, 0);
        finish();
    }

    @Test
    void twoSourcesThatAreTakenInOppositeOrdersDoNotDeadlock() {
        DataSource one = open(ConnectionPoolLibrary.HIKARI, SIZE + 1, LONG);
        DataSource other = open(ConnectionPoolLibrary.DBCP2, SIZE + 1, LONG);

        pool.submit(BURST, () -> hold(one, () -> use(other)));
        pool.submit(BURST, () -> hold(other, () -> use(one)));

        awaitHoldingAndWaiting(2 * SIZE, 2 * (BURST - SIZE));
        finish();
    }

    @Test
    void sourcesThatATaskHasHeldTogetherShareTheirPlaces() {
        DataSource one = open(ConnectionPoolLibrary.HIKARI, BURST, LONG);
        DataSource other = open(ConnectionPoolLibrary.DBCP2, SIZE + 1, LONG);
        pool.submit(1, () -> {
            try (Connection connection = one.getConnection()) {
                use(other);
            }
        });
        pool.assertAllSucceed();

        pool.submit(BURST / 2, () -> hold(one, () -> use(other)));
        pool.submit(BURST / 2, () -> hold(other, () -> use(other)));

        awaitHoldingAndWaiting(SIZE, BURST - SIZE);
        finish();
    }

    @Test
    void aSourceWithNoPoolSeesNoMoreCallersThanBeforeAndStopsNoOtherWork() {
        DataSource unpooled = ConnectionPoolLibrary.unpooled();
        DataSource other = open(ConnectionPoolLibrary.HIKARI, 2, LONG);
        pool.submit(BURST, () -> hold(unpooled, () -> {}));
        awaitHoldingAndWaiting(SIZE, BURST - SIZE);

        Future<?> elsewhere = pool.submit(() -> use(other));

        await().until(elsewhere::isDone);
        finish();
    }

    @Test
    void aConnectionThatIsHandedToAnotherThreadCountsUntilItsTaskEnds() throws SQLException {
        DataSource source = open(ConnectionPoolLibrary.HIKARI, BURST, LONG);
        Queue<Connection> handed = new ConcurrentLinkedQueue<>();
        pool.submit(BURST, () -> {
            handed.add(source.getConnection());
            holding.incrementAndGet();
            go.await();
        });
        awaitHoldingAndWaiting(SIZE, BURST - SIZE);

        finish();

        assertThat(handed).hasSize(BURST);
        for (Connection connection : handed) {
            assertThat(connection.getClass().getPackageName()).isEqualTo("com.zaxxer.hikari.pool");
            connection.close();
        }
    }

    @Test
    void threeNestedConnectionsAreServedWhereThePoolAloneWouldServeThem() {
        DataSource source = open(ConnectionPoolLibrary.HIKARI, 2 * SIZE + 1, LONG);

        pool.submit(BURST, () -> hold(source, () -> hold(source, () -> use(source))));

        awaitHoldingAndWaiting(SIZE, BURST - SIZE);
        finish();
    }

    @Test
    void holdersThatWaitForTasksOfTheirOwnPoolFinish() {
        DataSource source = open(ConnectionPoolLibrary.HIKARI, SIZE + 2, LONG);
        pool.submit(
                SIZE, () -> hold(source, () -> pool.submit(() -> use(source)).get()));
        awaitHoldingAndWaiting(SIZE, 0);

        finish();
    }

    /** With no loan the loader would have had one of the three threads, and so a connection. */
    @Test
    void aWaiterThatOwnsTheLockWhichTheHoldersNeedGoesAheadOfTheLine() {
        DataSource source = open(ConnectionPoolLibrary.HIKARI, SIZE + 1, LONG);
        Object cache = new Object();
        AtomicInteger loaded = new AtomicInteger();
        pool.submit(
                BURST,
                () -> hold(source, () -> {
                    synchronized (cache) {
                        assertThat(loaded).hasValue(1);
                    }
                }));
        awaitHoldingAndWaiting(SIZE, BURST - SIZE);
        pool.submit(1, () -> {
            synchronized (cache) {
                use(source);
                loaded.incrementAndGet();
            }
        });
        awaitHoldingAndWaiting(SIZE, BURST - SIZE + 1);

        finish();
    }

    @Test
    void aWaiterWhoseFutureTheHoldersAwaitIsFoundInTheMiddleOfTheLine() {
        DataSource source = open(ConnectionPoolLibrary.HIKARI, SIZE + 2, LONG);
        CompletableFuture<String> cache = new CompletableFuture<>();
        LendingPool.Task reader = () -> hold(source, cache::get);
        pool.submit(BURST, reader);
        awaitHoldingAndWaiting(SIZE, BURST - SIZE);
        pool.submit(1, () -> {
            use(source);
            cache.complete("loaded");
        });
        awaitHoldingAndWaiting(SIZE, BURST - SIZE + 1);
        pool.submit(SIZE, reader);
        awaitHoldingAndWaiting(SIZE, BURST + 1);

        finish();
    }

    @Test
    void nobodyWaitsInsideASourcesOwnMonitor() {
        DataSource source = new DelegatingDataSource(ConnectionPoolLibrary.unpooled()) {
            @Override
            public synchronized Connection getConnection() throws SQLException {
                return super.getConnection();
            }
        };

        pool.submit(BURST, () -> hold(source, () -> use(source)));

        awaitHoldingAndWaiting(BURST, 0);
        finish();
    }

    @Test
    void aDroppedSourceIsCollected() {
        List<WeakReference<DataSource>> dropped = new ArrayList<>();
        pool.submit(1, () -> {
            DataSource source = new DelegatingDataSource(ConnectionPoolLibrary.unpooled());
            dropped.add(new WeakReference<>(source));
            use(source);
        });
        pool.assertAllSucceed();

        await().until(() -> {
            System.gc();
            return dropped.get(0).refersTo(null);
        });
    }

    private DataSource open(ConnectionPoolLibrary library, int connections, Duration timeout) {
        DataSource source = library.open(connections, timeout);
        opened.add(source);
        return source;
    }

    private void resize(int size, int standingLoan) {
        pool.close();
        pool = new LendingPool(size, standingLoan);
    }

    /** Has the source make its connections, so that a short timeout is not spent on that. */
    private static void fill(DataSource source, int connections) throws SQLException {
        if (connections > 0) {
            try (Connection connection = source.getConnection()) {
                fill(source, connections - 1);
            }
        }
    }

    private void nestOnce(DataSource source) {
        pool.submit(1, () -> fill(source, 2));
        pool.assertAllSucceed();
    }

    /** Keeps a connection until the test says go, and then through the rest. */
    private void hold(DataSource source, LendingPool.Task rest) throws Exception {
        try (Connection connection = source.getConnection()) {
            holding.incrementAndGet();
            go.await();
            rest.run();
        }
    }

    private static void use(DataSource source) throws SQLException {
        source.getConnection().close();
    }

    private void awaitHoldingAndWaiting(int holders, int waiters) {
        await().untilAsserted(() -> {
            assertThat(holding).as("tasks with a connection").hasValue(holders);
            assertThat(pool.waiting()).as("tasks at the gate").hasSize(waiters);
        });
    }

    private void finish() {
        go.countDown();
        pool.assertAllSucceed();
    }
}
