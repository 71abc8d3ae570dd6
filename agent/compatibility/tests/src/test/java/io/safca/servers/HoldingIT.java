package io.safca.servers;

import static io.safca.servers.RawConnection.post;
import static io.safca.servers.SampleServer.NO_RESERVE;
import static io.safca.servers.SampleServer.THREADS;
import static io.safca.servers.TestServers.MBEANS_AT_ONCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One endpoint of each server hangs, and its further requests meet the server's hook. */
@Execution(ExecutionMode.CONCURRENT)
class HoldingIT {
    private static final String ROUTE = "POST /lock";

    @ParameterizedTest
    @EnumSource(names = {"SPRING_BOOT", "TOMCAT_9", "JETTY_12_1", "UNDERTOW_2_3", "HTTP_SERVER"})
    void requestsAreHeldAndWithADeadlineRefused(SampleServer sample) throws Exception {
        try (SampleProcess server = TestServers.withAgent(sample, MBEANS_AT_ONCE, NO_RESERVE);
                SampleMBeans jmx = server.jmx()) {
            TestServers.warmUp(server, "/lock", THREADS / 2);
            TestServers.warmUp(server, "/health", 1);

            holdsWhileOthersAreServed(server, jmx);
            refusesOnceLate(sample, server, jmx);
            TestServers.assertCleanLog(server);
        }
    }

    private static void holdsWhileOthersAreServed(SampleProcess server, SampleMBeans jmx) throws IOException {
        RemoteMBean endpoint = jmx.endpoint(server.requestPool(), ROUTE);
        long size = jmx.pool(server.requestPool()).count("Size");
        int requests = 4 * THREADS;
        TestServers.awaitCalm(jmx.pool(server.requestPool()), endpoint);
        var hang = new HungLock(server);

        hang.send("/lock", requests);
        Waits.until("all at the hook", () -> endpoint.count("Held") + endpoint.count("Running") == requests);
        server.client().clump("/health", THREADS);

        endpoint.await("State", "STALLED");
        assertThat(hang.callers()).isBetween(size, 2 * size);
        assertThat(hang.responses()).isEmpty();
        assertThat(hang.releaseAndAwait()).containsOnly(200);
        assertThat(hang.callers()).isEqualTo(requests);
        endpoint.await("State", "NORMAL");
    }

    private static void refusesOnceLate(SampleServer sample, SampleProcess server, SampleMBeans jmx)
            throws IOException {
        TestServers.warmUp(server, "/lock", THREADS / 2); // The limit starts at what the latest requests have proved.
        var hang = new HungLock(server);
        try (RawConnection pipelined = server.client().connect()) {
            pipelined.write(post("/lock", 0) + post("/health", 0));
            Waits.until("the first of two pipelined requests", () -> hang.callers() == 1);
            hang.block("/lock", THREADS - 1);

            jmx.set(server.requestPool(), "deadline=1s", "late=refuse");
            hang.send("/lock", 3 * THREADS);
            Waits.until(
                    "each to run or be refused",
                    () -> hang.callers() + hang.responses().size() == 4 * THREADS);
            assertThat(hang.responses()).isNotEmpty().allSatisfy(response -> {
                assertThat(response.statusCode()).isEqualTo(503);
                assertThat(response.headers().allValues("Retry-After")).containsExactly("1");
            });

            jmx.set(server.requestPool(), "limit " + ROUTE + "=1"); // So that no request is let in as a probe.
            refusesOnOneConnection(sample, server);

            List<Integer> statuses = hang.releaseAndAwait();
            assertThat(statuses).containsOnly(200, 503);
            assertThat(hang.callers()).as("only the served").isEqualTo(1 + Collections.frequency(statuses, 200));
            assertThat(pipelined.read().status()).isEqualTo(200);
            assertThat(pipelined.read().status())
                    .as("a request is not late by the time of the one before it")
                    .isEqualTo(200);
        }
        jmx.set(server.requestPool(), "limit " + ROUTE + "=auto");
        Waits.until("full service", () -> server.client().burst("/lock", THREADS, 10_000) == 0);
    }

    /** Tomcat closes a connection after any 503, and Jetty after a body that has not all come. Both say so. */
    private static void refusesOnOneConnection(SampleServer sample, SampleProcess server) throws IOException {
        boolean tomcat = sample == SampleServer.SPRING_BOOT || sample == SampleServer.TOMCAT_9;
        assertThat(keepsConnectionAfterRefusing(server, post("/lock", 0))).isEqualTo(!tomcat);
        assertThat(keepsConnectionAfterRefusing(server, post("/lock", 100_000)) || sample == SampleServer.JETTY_12_1)
                .isEqualTo(!tomcat);

        // The JDK's client and Apache's offer these upgrades with ordinary requests.
        keepsConnectionAfterRefusing(
                server, post("/lock", 0, "Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: "));
        keepsConnectionAfterRefusing(server, post("/lock", 0, "Connection: Upgrade", "Upgrade: TLS/1.2"));
    }

    private static boolean keepsConnectionAfterRefusing(SampleProcess server, String request) throws IOException {
        try (RawConnection connection = server.client().connect()) {
            connection.write(request);
            RawConnection.Response refusal = connection.read();
            assertThat(refusal.status()).isEqualTo(503);
            assertThat(refusal.headers()).containsEntry("Retry-After", "1");
            if (!refusal.closes()) {
                connection.write(post("/health", 0));
                assertThat(connection.read().status()).isEqualTo(200);
            }
            return !refusal.closes();
        }
    }

    @Test
    void aServerThatWouldTimeOutHeldRequestsGetsNoLimit() throws Exception {
        try (SampleProcess server = TestServers.withAgent(
                        SampleServer.HTTP_SERVER, MBEANS_AT_ONCE, "-Dsun.net.httpserver.maxRspTime=600");
                SampleMBeans jmx = server.jmx()) {
            TestServers.warmUp(server, "/lock", 1);
            RemoteMBean endpoint = jmx.endpoint(server.requestPool(), ROUTE);
            TestServers.awaitCalm(jmx.pool(server.requestPool()), endpoint);

            new HungLock(server).block("/lock", THREADS);

            endpoint.await("State", "STALLED");
            assertThat(endpoint.count("Limit")).isZero();
        }
    }

    @Test
    void undertowsRedispatchIsNoNewRequest() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.UNDERTOW_2_3, MBEANS_AT_ONCE);
                SampleMBeans jmx = server.jmx()) {
            TestServers.warmUp(server, "/redispatch", 1);

            assertThat(jmx.endpoint(server.requestPool(), "POST /redispatch").count("Requests"))
                    .isEqualTo(10);
        }
    }

    @Test
    void theJdksServerForgetsTheConnectionsOfRefusedClientsThatHaveGone() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.HTTP_SERVER, MBEANS_AT_ONCE);
                SampleMBeans jmx = server.jmx()) {
            TestServers.warmUp(server, "/lock", 1);
            new HungLock(server).block("/lock", 1);
            jmx.set(server.requestPool(), "deadline=500ms", "late=refuse", "limit " + ROUTE + "=1");

            for (int i = 0; i < THREADS; i++) {
                try (RawConnection impatient = server.client().connect()) {
                    impatient.write(post("/lock", 100).replace("xx", "x"));
                }
            }
            jmx.endpoint(server.requestPool(), ROUTE).await("Refused", (long) THREADS);

            Waits.until("the connections to be collected", () -> connections(jmx) < THREADS / 2);
        }
    }

    private static int connections(SampleMBeans jmx) throws IOException {
        Matcher line = Pattern.compile("(\\d+) +\\d+ +sun\\.net\\.httpserver\\.HttpConnection ")
                .matcher(jmx.histogram());
        assertThat(line.find()).isTrue();
        return Integer.parseInt(line.group(1));
    }
}
