package io.safca.servers;

import static io.safca.servers.Answer.Status.REFUSED;
import static io.safca.servers.Answer.Status.SERVED;
import static io.safca.servers.SampleServer.THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What gRPC has that the servers' contract does not cover. */
@Execution(ExecutionMode.CONCURRENT)
class GrpcIT {
    private static final SampleServer GRPC = SampleServer.GRPC_1_85;
    private static final String DEFAULT_EXECUTOR = "grpc-default-executor";

    /** Where an endpoint's limit starts in a pool with no size. */
    private static final int NOMINAL_SIZE = 200;

    @Test
    void theDefaultExecutorIsLimitedOnlyOnceItHasADeadline() throws Exception {
        try (SampleProcess server = TestServers.withAgent(GRPC, "-Dexecutor=default");
                SampleMBeans jmx = server.jmx()) {
            RemoteMBean pool = jmx.pool(DEFAULT_EXECUTOR);
            pool.await("Kind", "REQUEST");
            TestServers.warmUp(server, "/lock", THREADS);
            RemoteMBean endpoint =
                    jmx.endpoint(DEFAULT_EXECUTOR, server.client().route("/lock"));
            TestServers.awaitCalm(pool, endpoint);
            var hang = new HungLock(server);
            hang.block("/lock", NOMINAL_SIZE);
            endpoint.await("State", "STALLED");
            hang.block("/lock", THREADS);

            jmx.set(DEFAULT_EXECUTOR, "deadline=1s", "late=refuse");
            hang.send("/lock", 5 * THREADS);
            Waits.until(
                    "each to run or be refused",
                    () -> hang.callers() + hang.responses().size() == NOMINAL_SIZE + 6 * THREADS);

            assertThat(hang.responses()).containsOnly(REFUSED);
            int refused = hang.responses().size();
            Waits.until(
                    "the interceptor to hear of each", () -> server.timesPrinted("a call was cancelled") == refused);
            server.client().send("/health").join();
            assertThat(hang.releaseAndAwait()).containsOnly(SERVED, REFUSED);
            assertThat(pool.count("BorrowedThreads")).isZero();
            TestServers.assertCleanLog(server);
        }
    }

    @Test
    void aClientsStreamIsNeverHeldOrRefused() throws Exception {
        try (SampleProcess server = TestServers.withAgent(GRPC);
                SampleMBeans jmx = server.jmx()) {
            jmx.pool(server.requestPool()).await("Managed", true);
            var hang = new HungLock(server);
            jmx.set(
                    server.requestPool(),
                    "limit RPC /io.safca.samples.RemoteEndpoints/onStream=1",
                    "deadline=100ms",
                    "late=refuse");

            hang.block("/stream/lock", THREADS / 2);

            assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        }
    }

    @Test
    void aPoolThatRunsTheEventLoopsOfADirectExecutorIsNoRequestPool() throws Exception {
        try (SampleProcess server = TestServers.withAgent(GRPC, "-Dexecutor=direct");
                SampleMBeans jmx = server.jmx()) {
            server.client().clump("/health", THREADS);

            jmx.pool("GrpcSample.main").await("Kind", "ORDINARY");
            assertThat(server.safca("endpoints")).startsWith("No endpoints");
        }
    }
}
