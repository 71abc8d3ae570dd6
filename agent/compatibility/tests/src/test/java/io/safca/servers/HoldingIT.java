package io.safca.servers;

import static io.safca.servers.RawConnection.post;
import static io.safca.servers.SampleServer.THREADS;
import static io.safca.servers.TestServers.MBEANS_AT_ONCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What is peculiar to one server's hook. {@link ServerContract} has what all of them share. */
@Execution(ExecutionMode.CONCURRENT)
class HoldingIT {
    private static final String ROUTE = "POST /lock";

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
                try (RawConnection impatient = server.http().connect()) {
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
