package io.safca.servers;

import static io.safca.servers.Answer.Status.FAILED;
import static io.safca.servers.Answer.Status.REFUSED;
import static io.safca.servers.Answer.Status.SERVED;
import static io.safca.servers.SampleServer.THREADS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** What the agent promises on every server, in any protocol. The clauses share one JVM, and each leaves it with no request running. */
final class ServerContract {
    private static final List<String> ARCHITECTURES = List.of("HSHA", "DTC", "LF", "ELASTIC", "VIRTUAL");
    private static final int CLUMP = 3 * THREADS;

    private final SampleServer sample;
    private final SampleProcess server;
    private final SampleClient client;
    private final SampleMBeans jmx;
    private final RemoteMBean pool;
    private final long size;
    private final boolean queues;

    ServerContract(SampleServer sample, SampleProcess server, SampleMBeans jmx) throws IOException {
        this.sample = sample;
        this.server = server;
        this.client = server.client();
        this.jmx = jmx;
        this.pool = jmx.pool(server.requestPool());
        this.size = pool.count("Size");
        this.queues = sample.product().queues();
    }

    static boolean appliesTo(SampleServer sample) {
        return sample != SampleServer.NETTY && sample != SampleServer.JETTY_9_4_20;
    }

    /** Acceptors and selectors that live in the pool are neither busy nor stuck. */
    void isAnIdleRequestPool() {
        pool.await("Kind", "REQUEST");
        pool.await("Managed", true);
        awaitIdle();
    }

    void countsRequestsAndFailures() throws IOException {
        long before = pool.count("Completed");

        client.clump("/wait", 10);
        assertThat(client.call("/fail").join().status()).isEqualTo(FAILED);

        Waits.until("ten more tasks", () -> pool.count("Completed") >= before + 10);
        endpoint("/wait").await("Requests", 10L);
        endpoint("/fail").await("Failures", 1L);
        assertThat(endpoint("/wait").count("Failures")).isZero();
    }

    void holdsASickEndpointWhileOthersAreServed() throws IOException {
        TestServers.warmUp(server, "/lock", THREADS / 2);
        TestServers.warmUp(server, "/health", 1);
        RemoteMBean endpoint = endpoint("/lock");
        TestServers.awaitCalm(pool, endpoint);
        int requests = 4 * THREADS;
        if (!queues) {
            jmx.set(server.requestPool(), "deadline=10m"); // Such a pool holds requests only under a deadline.
        }
        var hang = new HungLock(server);

        hang.send("/lock", requests);
        Waits.until("all at the hook", () -> endpoint.count("Held") + endpoint.count("Running") == requests);
        client.clump("/health", THREADS);

        endpoint.await("State", "STALLED");
        assertThat(hang.callers()).isBetween(size, (queues ? 2 : 3) * size);
        assertThat(hang.responses()).isEmpty();
        assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        assertThat(hang.callers()).isEqualTo(requests);
        endpoint.await("State", "NORMAL");
    }

    void refusesLateRequests() throws IOException {
        String limit = "limit " + client.route("/lock");
        TestServers.warmUp(server, "/lock", THREADS / 2); // The limit starts at what the latest requests have proved.
        var hang = new HungLock(server);
        try (var http = new HttpRefusals(sample, server)) {
            int pipelined = http.pipelineInto(hang);
            hang.block("/lock", THREADS - pipelined);

            jmx.set(server.requestPool(), "deadline=1s", "late=refuse");
            hang.send("/lock", CLUMP);
            Waits.until(
                    "each to run or be refused",
                    () -> hang.callers() + hang.responses().size() == THREADS + CLUMP);
            assertThat(hang.responses()).containsOnly(REFUSED);

            jmx.set(server.requestPool(), limit + "=1"); // So that no request is let in as a probe.
            http.assertConnectionsSurviveOrSaySo();

            List<Answer.Status> statuses = hang.releaseAndAwait();
            assertThat(statuses).containsOnly(SERVED, REFUSED);
            assertThat(hang.callers())
                    .as("only the served")
                    .isEqualTo(pipelined + Collections.frequency(statuses, SERVED));
            http.assertPipelinedAreServed();
        }
        jmx.set(server.requestPool(), limit + "=auto");
        Waits.until("full service", () -> client.burst("/lock", THREADS, 10_000) == 0);
        jmx.set(server.requestPool(), "deadline=default", "late=default");
    }

    void borrowsForABurst() throws IOException {
        returnLoan();
        TestServers.warmUp(server, "/wait", THREADS / 2);

        Waits.until(
                "more threads than the size",
                () -> Set.copyOf(client.clump("/wait", 5 * THREADS)).size() > size);
    }

    void servesUnderEachOfItsArchitectures() throws IOException {
        assertThat((String[]) pool.get("Architectures")).containsExactlyElementsOf(sample.architectures());
        returnLoan();
        for (String architecture : ARCHITECTURES) {
            if (sample.architectures().contains(architecture)) {
                pool.call("switchTo", architecture, 0L);
                servesUnder(architecture);
                assertThat(pool.get("Architecture")).isEqualTo(architecture);
            } else {
                boolean jdkIsTooOld =
                        architecture.equals("VIRTUAL") && Runtime.version().feature() < 21;
                assertThatThrownBy(() -> pool.call("switchTo", architecture, 0L))
                        .hasMessageContainingAll(architecture, jdkIsTooOld ? "JDK 21" : server.requestPool());
            }
        }
    }

    private void servesUnder(String architecture) throws IOException {
        if (architecture.equals("HSHA")) {
            assertThat(Set.copyOf(client.clump("/wait", CLUMP))).hasSizeLessThanOrEqualTo((int) size);
        } else if (architecture.equals("LF")) {
            client.clump("/wait", CLUMP);
        } else {
            var blocked = server.block(CLUMP);
            client.send("/release").join();
            List<String> threads = blocked.stream().map(CompletableFuture::join).toList();
            assertThat(threads).as(architecture).doesNotHaveDuplicates();
            if (architecture.equals("VIRTUAL")) {
                assertThat(threads).anyMatch(thread -> thread.startsWith("VirtualThread"));
            }
        }
    }

    /** Every loan comes back, the pool is as the application made it, and nobody has complained. */
    void hasDoneNoHarm() throws IOException {
        returnLoan();
        awaitIdle();

        assertThat(pool.count("Size")).isEqualTo(size);
        if (queues) {
            assertThat(pool.count("Rejected")).isZero();
        }
        assertThat(pool.get("Kind")).isEqualTo("REQUEST");
        TestServers.assertCleanLog(server);
    }

    /** Some servers only hang up. */
    void countsAnExceptionAsAFailure() throws IOException {
        Answer.Status status = client.call("/throw")
                .handle((answer, hungUp) -> hungUp == null ? answer.status() : FAILED)
                .join();

        assertThat(status).isEqualTo(FAILED);
        endpoint("/throw").await("Failures", 1L);
    }

    /** The blocked requests are neither interrupted nor dropped. */
    void rescuesAHungPool() throws IOException {
        var blocked = server.block(THREADS);

        client.send("/health").join();

        assertThat(blocked).noneMatch(CompletableFuture::isDone);
        client.send("/release").join();
        blocked.forEach(CompletableFuture::join);
    }

    /** The rescue's threads are still on loan. */
    void endsOnSigterm() throws IOException, InterruptedException {
        jmx.close();

        assertThat(server.terminate()).isEqualTo(TestServers.SIGTERM_STATUS);
        assertThat(server.log())
                .doesNotContainPattern("safca - .*(Exception|Error)|miscounted|\tat io\\.safca\\.(?!samples)");
    }

    private RemoteMBean endpoint(String path) throws IOException {
        return jmx.endpoint(server.requestPool(), client.route(path));
    }

    private void returnLoan() throws IOException {
        pool.call("switchTo", "HSHA", 0L);
        pool.await("BorrowedThreads", 0);
        pool.call("resume");
    }

    private void awaitIdle() {
        pool.await("BusyThreads", 0);
        pool.await("StuckThreads", 0);
        pool.await("Verdict", "IDLE");
    }
}
