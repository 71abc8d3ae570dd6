package io.safca.servers;

import static io.safca.servers.Answer.Status.SERVED;
import static io.safca.servers.SampleServer.THREADS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator sees of an endpoint, and can do to it. */
class OperatorIT {
    private static final String ROUTE = "POST /lock/{id}";

    @TempDir
    private Path folder;

    @Test
    void aHungEndpointShowsEverywhereAndItsLimitCanBeFixedForGood() throws Exception {
        try (ServerWithListener first = ServerWithListener.start(folder, ",state=" + folder.resolve("state"))) {
            SampleProcess server = first.server();
            try (SampleMBeans jmx = server.jmx()) {
                TestServers.warmUp(server, "/lock/7?user=ann", THREADS / 2);
                aRuleReadsAndLimitsIt(server, jmx);
                anOperatorLimitsItAndLooks(first, jmx);
            }
            try (SampleProcess restarted = server.restart();
                    SampleMBeans jmx = restarted.jmx()) {
                theLimitHasSurvived(restarted, jmx);
                aRefusalAfterAWaitInTheQueueIsLogged(restarted, jmx);
            }
        }
    }

    private static void aRuleReadsAndLimitsIt(SampleProcess server, SampleMBeans jmx) throws IOException {
        RemoteMBean endpoint = jmx.endpoint(server.requestPool(), ROUTE);
        TestServers.awaitCalm(jmx.pool(server.requestPool()), endpoint);
        var hang = new HungLock(server);

        hang.send("/lock/8", 3 * THREADS);
        server.awaitLog(
                "POST /lock/\\{id} has stalled, with \\d+ requests running for about .* is usual, and \\d+ held; its limit is 20,");
        jmx.manager().call("define", """
                probes:
                  ledger: {children: ["%s@POST~lock~{id}"], filter: queueLength}
                rules:
                  - {name: spare, on: sample, match: "http*", if: probes.ledger > 0, do: "$pool:limit %s=5"}
                """.formatted(server.requestPool(), ROUTE));
        endpoint.await("LimitFixed", true);
        jmx.manager().call("remove", "rule", "spare");

        assertThat(endpoint.get("Limit")).isEqualTo(5);
        assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        server.awaitLog("POST /lock/\\{id} has recovered after .*, with up to \\d+ requests held and 0 refused");
    }

    private static void anOperatorLimitsItAndLooks(ServerWithListener listener, SampleMBeans jmx) throws Exception {
        SampleProcess server = listener.server();
        String pool = server.requestPool();
        RemoteMBean endpoint = jmx.endpoint(pool, ROUTE);
        assertThat(server.safca("set", pool + ":limit " + ROUTE + "=2")).contains(ROUTE + " 5 -> 2");
        var hang = new HungLock(server);

        hang.send("/lock/9", 2 * THREADS);
        endpoint.await("Held", 2 * THREADS - 2);
        endpoint.await("State", "STALLED");
        server.client().send("/health").join();

        assertThat(hang.callers()).isEqualTo(2);
        assertThat(endpoint.get("Route")).isEqualTo(ROUTE);
        assertThat(endpoint.count("Requests")).isEqualTo(10 * THREADS);
        assertThat((double) endpoint.get("CalmRunMillis")).isPositive();
        String labels = "{endpoint=\"" + ROUTE + "\",pool=\"" + pool + "\"} ";
        String metrics = fetch(listener.address() + "/metrics");
        String table = server.safca("endpoints");
        String explanation = server.safca("explain");
        assertThat(metrics.lines())
                .contains(
                        "safca_endpoint_requests_total" + labels + 200.0,
                        "safca_endpoint_running_requests" + labels + 2.0,
                        "safca_endpoint_held_requests" + labels + 38.0,
                        "safca_endpoint_limit_requests" + labels + 2.0,
                        "safca_endpoint_slow" + labels + 1.0);
        assertThat(table)
                .containsPattern("POST /health +NORMAL .* -\\n")
                .containsPattern("POST /lock/\\{id} +STALLED .* 0 +2 +38 +0 +0 +fixed 2");
        assertThat(explanation)
                .contains(ROUTE + " has 2 requests running and 38 held, with a limit of 2.", "auditor")
                .doesNotContain("io.safca.pool", "up to 0 borrowed threads");
        assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        assertThat(server.log()).doesNotContain("user=ann");
        TestServers.assertCleanLog(server);
    }

    private static void theLimitHasSurvived(SampleProcess server, SampleMBeans jmx) throws IOException {
        server.client().send("/lock/10").join();
        var hang = new HungLock(server);
        hang.send("/lock/10", 5);
        RemoteMBean endpoint = jmx.endpoint(server.requestPool(), ROUTE);
        endpoint.await("Held", 3);

        endpoint.set("Limit", 0);

        Waits.until("the held requests to go in", () -> hang.callers() == 5);
        assertThat(endpoint.get("LimitFixed")).isEqualTo(false);
        assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        TestServers.awaitCalm(
                jmx.pool(server.requestPool()), endpoint); // No other refusal is logged while one is slow.
    }

    /** Under {@code manual} no thread is lent, so a request of a healthy endpoint has to wait. */
    private static void aRefusalAfterAWaitInTheQueueIsLogged(SampleProcess server, SampleMBeans jmx)
            throws IOException {
        String pool = server.requestPool();
        TestServers.warmUp(server, "/health", 1);
        jmx.set(pool, "policy=manual");
        jmx.pool(pool).await("BorrowedThreads", 0);
        var hang = new HungLock(server);
        hang.block("/lock", THREADS);
        jmx.set(pool, "deadline=300ms", "late=refuse");

        var health = server.http().exchange("/health", BodyHandlers.discarding());
        String metrics = server.awaitLog("http://(\\S+)/jolokia") + "/metrics";
        Waits.until(
                "a wait beyond the deadline",
                () -> fetch(metrics)
                        .lines()
                        .filter(line -> line.startsWith("safca_pool_oldest_wait_seconds{pool=\"" + pool))
                        .anyMatch(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))) > 0.3));

        assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        assertThat(health.join().statusCode()).isEqualTo(503);
        server.awaitLog("1 request could not meet the deadline of 300ms, and got 503");
    }

    private static String fetch(String address) throws IOException {
        try (InputStream in = URI.create("http://" + address)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
