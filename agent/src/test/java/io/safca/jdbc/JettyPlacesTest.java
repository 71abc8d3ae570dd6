package io.safca.jdbc;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.WorkerState;
import io.safca.pool.WovenJvm;
import io.safca.protocol.settings.Architecture;
import java.sql.Connection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.junit.jupiter.api.Test;

/** Jetty's size includes threads that never run a request, and so never hold a connection. */
class JettyPlacesTest {
    private final Pools pools = WovenJvm.POOLS;

    @Test
    void itsAcceptorAndSelectorLeaveThreePlacesOfFive() throws Exception {
        QueuedThreadPool threads = new QueuedThreadPool(5, 5);
        threads.setReservedThreads(0);
        Server server = new Server(threads);
        ServerConnector connector = new ServerConnector(server, /* acceptors= */ 1, /* selectors= */ 1);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.start();
        DataSource source = ConnectionPoolLibrary.unpooled();
        CountDownLatch go = new CountDownLatch(1);
        AtomicInteger holding = new AtomicInteger();
        try {
            Pool pool = pools.of(threads);
            await().until(() ->
                    pool.workers().stream().filter(WorkerState::setAside).count() == 2);
            pool.follow(Plan.of(Architecture.ELASTIC), 20, 0);

            for (int i = 0; i < 10; i++) {
                threads.execute(new FutureTask<>(() -> {
                    try (Connection connection = source.getConnection()) {
                        holding.incrementAndGet();
                        go.await();
                    }
                    return null;
                }));
            }

            await().untilAsserted(() -> {
                assertThat(holding).hasValue(3);
                assertThat(pool.workers().stream().map(WorkerState::thread).filter(LendingPool::waitsAtGate))
                        .hasSize(7);
            });
            go.countDown();
            await().until(() -> holding.get() == 10);
        } finally {
            go.countDown();
            server.stop();
        }
    }
}
