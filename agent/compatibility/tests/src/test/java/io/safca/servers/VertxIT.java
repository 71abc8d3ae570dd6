package io.safca.servers;

import static io.safca.servers.Answer.Status.REFUSED;
import static io.safca.servers.Answer.Status.SERVED;
import static io.safca.servers.SampleServer.THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The other ways to Vert.x's workers than the contract's unordered {@code blockingHandler}. */
@Execution(ExecutionMode.CONCURRENT)
class VertxIT {
    private static final SampleServer VERTX = SampleServer.VERTX_5_2;
    private static final Pattern BLOCKED = Pattern.compile("(vert.x-worker-thread-\\d+).* has been blocked");

    @Test
    void executeBlockingIsRescuedAndANamedPoolKeepsItsSize() throws Exception {
        try (SampleProcess server = TestServers.withAgent(VERTX, "-Dstyle=executeBlocking");
                SampleMBeans jmx = server.jmx()) {
            assertThat(server.client().clump("/wait", 10).stream().distinct()).hasSize(2);
            var hang = new HungLock(server);
            hang.block("/lock", THREADS);

            server.client().send("/health").join();

            assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
            jmx.pool(server.requestPool()).await("Kind", "REQUEST");
            jmx.pool("partner").await("Kind", "ORDINARY");
        }
    }

    @Test
    void orderedHandlersRunOneAtATimeWithAThreadForEveryTask() throws Exception {
        try (SampleProcess server = TestServers.withAgent(VERTX, "-Dstyle=ordered");
                SampleMBeans jmx = server.jmx()) {
            RemoteMBean pool = jmx.pool(server.requestPool());
            pool.call("switchTo", "DTC", 0L);
            var hang = new HungLock(server);

            hang.send("/lock", THREADS);
            jmx.endpoint(server.requestPool(), "POST /lock").await("State", "STALLED");

            assertThat(hang.callers()).isOne();
            assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        }
    }

    /** Its two instances take connections in turn. */
    @Test
    void aWorkerVerticlesLateRequestIsRefused() throws Exception {
        try (SampleProcess server = TestServers.withAgent(VERTX, "-Dstyle=verticle");
                SampleMBeans jmx = server.jmx()) {
            jmx.pool(server.requestPool()).await("Managed", true);
            TestServers.warmUp(server, "/lock", 1);
            var hang = new HungLock(server);
            jmx.set(server.requestPool(), "limit POST /lock=1", "deadline=1s", "late=refuse");
            hang.block("/lock", 1);

            hang.send("/lock", 2);

            Waits.until("a refusal", () -> hang.responses().contains(REFUSED));
            assertThat(hang.callers()).isOne();
            assertThat(hang.releaseAndAwait()).containsOnly(SERVED, REFUSED);
        }
    }

    @Test
    void theCheckerDoesNotTakeAHeldWorkerForBlocked() throws Exception {
        try (SampleProcess server = TestServers.withAgent(VERTX, "-Dblocked=500");
                SampleMBeans jmx = server.jmx()) {
            jmx.pool(server.requestPool()).await("Managed", true);
            jmx.set(server.requestPool(), "limit POST /lock=1");
            var hang = new HungLock(server);
            hang.send("/lock", 5);
            jmx.endpoint(server.requestPool(), "POST /lock").await("Held", 4);
            int before = blockedThreads(server).size();

            Waits.until("four more reports", () -> blockedThreads(server).size() >= before + 4);

            List<String> reported = blockedThreads(server);
            assertThat(reported.subList(before + 2, before + 4)).containsOnly(reported.get(before + 1));
            assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        }
    }

    @Test
    void aHoldStartsNoClockWhereVertxTimesNoTasks() throws Exception {
        try (SampleProcess server = TestServers.withAgent(VERTX, "-Dblocked=1", "-Dvertx.disableContextTimings=true");
                SampleMBeans jmx = server.jmx()) {
            jmx.pool(server.requestPool()).await("Managed", true);
            jmx.set(server.requestPool(), "limit POST /wait=1");

            server.client().clump("/wait", 30); // One at a time, they outlast two rounds of the checker.

            assertThat(blockedThreads(server)).isEmpty();
        }
    }

    private static List<String> blockedThreads(SampleProcess server) throws IOException {
        return BLOCKED.matcher(server.log())
                .results()
                .map(report -> report.group(1))
                .toList();
    }
}
