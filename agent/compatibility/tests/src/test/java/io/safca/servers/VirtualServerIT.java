package io.safca.servers;

import static io.safca.servers.Answer.Status.REFUSED;
import static io.safca.servers.Answer.Status.SERVED;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** Spring Boot with a virtual thread for each request, and so with no pool. */
@EnabledForJreRange(minVersion = 21)
class VirtualServerIT {
    private static final String POOL = "tomcat-virtual";
    private static final int FIRST_LIMIT = 200;

    @Test
    void itIsMeasuredWithNoOptionsAndLimitedWithADeadline() throws Exception {
        try (SampleProcess server = TestServers.withAgent(
                        SampleServer.SPRING_BOOT,
                        "-Dspring.threads.virtual.enabled=true",
                        "-Dserver.tomcat.accept-count=1000");
                SampleMBeans jmx = server.jmx()) {
            assertThat(server.client().send("/health").join()).startsWith("VirtualThread");
            TestServers.warmUp(server, "/lock", 10);
            RemoteMBean endpoint = jmx.endpoint(POOL, "POST /lock");
            TestServers.awaitCalm(jmx.pool(POOL), endpoint);

            onlyMeasures(server, endpoint);
            jmx.set(POOL, "deadline=1s", "late=refuse");
            refusesOnceLate(server, endpoint);
            leavesEndlessRequestsAlone(server, jmx);
            TestServers.assertCleanLog(server);
        }
    }

    private static void onlyMeasures(SampleProcess server, RemoteMBean endpoint) throws IOException {
        var hang = new HungLock(server);
        hang.block("/lock", FIRST_LIMIT);
        endpoint.await("State", "STALLED");

        hang.block("/lock", FIRST_LIMIT / 4);

        assertThat(endpoint.get("Running")).isEqualTo(250);
        assertThat(endpoint.get("Limit")).isEqualTo(0);
        server.awaitLog("POST /lock has stalled, .* it has no limit");
        assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        endpoint.await("State", "NORMAL");
        assertThat(endpoint.count("Requests")).isEqualTo(350);
    }

    private static void refusesOnceLate(SampleProcess server, RemoteMBean endpoint) throws IOException {
        var hang = new HungLock(server);
        hang.block("/lock", 10);
        endpoint.await("State", "STALLED");

        hang.send("/lock", FIRST_LIMIT + 50);
        Waits.until(
                "each to run or be refused",
                () -> hang.callers() + hang.responses().size() == FIRST_LIMIT + 60);
        server.client().send("/health").join();

        assertThat(hang.responses()).isNotEmpty();
        List<Answer.Status> statuses = hang.releaseAndAwait();
        assertThat(statuses).containsOnly(SERVED, REFUSED);
        assertThat(hang.callers()).isEqualTo(Collections.frequency(statuses, SERVED));
        assertThat(endpoint.count("Refused")).isEqualTo(Collections.frequency(statuses, REFUSED));
        Waits.until("full service", () -> server.client().burst("/lock", 20, 10_000) == 0);
    }

    /** They can never be late, so a limit would hold the further ones for ever. */
    private static void leavesEndlessRequestsAlone(SampleProcess server, SampleMBeans jmx) throws IOException {
        var polls = new ArrayList<>(server.client().send("/poll", FIRST_LIMIT));
        RemoteMBean endpoint = jmx.endpoint(POOL, "POST /poll");
        endpoint.await("State", "STALLED");

        polls.addAll(server.client().send("/poll", FIRST_LIMIT / 2 + 10));

        Waits.until("every poll to wait", () -> server.timesPrinted("subscribed") == polls.size());
        server.client().send("/publish").join();
        assertThat(polls).map(CompletableFuture::join).containsOnly("news");
    }
}
