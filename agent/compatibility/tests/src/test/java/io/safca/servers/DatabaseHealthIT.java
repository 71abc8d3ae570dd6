package io.safca.servers;

import static io.safca.servers.Answer.Status.SERVED;
import static io.safca.servers.SampleServer.SPRING_BOOT;
import static io.safca.servers.SampleServer.THREADS;
import static io.safca.servers.TestServers.MBEANS_AT_ONCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Project;
import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Actuator's database check shares its connections with an endpoint whose table is locked. Holding must not make it fail. */
class DatabaseHealthIT {
    private static final int CONNECTIONS = 10;
    private static final int REQUESTS = 2 * THREADS + CONNECTIONS;
    private static final String ROUTE = "POST /table";

    /** This path exists only where Actuator has found the database. */
    private static final String CHECK = "GET /actuator/health/db HTTP/1.1\r\nHost: localhost\r\n\r\n";

    private static final String[] FLAGS = {
        "-Dloader.path=" + Project.ROOT.resolve("agent/compatibility/spring-boot/target/actuator"),
        "-Dmanagement.endpoint.health.show-components=always",
        "-Dspring.datasource.hikari.connection-timeout="
                + Waits.LIMIT.multipliedBy(10).toMillis(),
        "-Xmx1g", // The first requests load classes, and a small heap would seem to have no room for more of them.
        MBEANS_AT_ONCE
    };

    private record Statuses(int withFreeConnections, int afterTheLock, List<Answer.Status> ofQueries) {}

    private interface Step {
        void run() throws IOException;
    }

    @Test
    void theCheckGetsTheAnswersThatItGetsFromABareServer() throws IOException {
        Statuses bare;
        try (SampleProcess server = TestServers.bare(SPRING_BOOT, FLAGS)) {
            warmUp(server);
            bare = checkDuringLock(server, () -> {});
        }
        assertThat(bare.withFreeConnections()).isEqualTo(200);
        assertThat(bare.afterTheLock()).isEqualTo(200);
        assertThat(bare.ofQueries()).containsOnly(SERVED);

        try (SampleProcess server = TestServers.withAgent(SPRING_BOOT, FLAGS);
                SampleMBeans jmx = server.jmx()) {
            warmUp(server);
            RemoteMBean endpoint = jmx.endpoint(server.requestPool(), ROUTE);
            assertThat(checkDuringLock(server, () -> awaitHolding(endpoint))).isEqualTo(bare);

            jmx.set(server.requestPool(), "limit " + ROUTE + "=" + CONNECTIONS / 2);
            var lock = new HungLock(server);
            lock.block("/table", CONNECTIONS / 2);
            lock.send("/table", REQUESTS - CONNECTIONS / 2);
            awaitHolding(endpoint);
            assertThat(check(server))
                    .as("held requests keep no connection from it")
                    .isEqualTo(200);
            assertThat(lock.releaseAndAwait()).containsOnly(SERVED);
            TestServers.assertCleanLog(server);
        }
    }

    private static Statuses checkDuringLock(SampleProcess server, Step onceExhausted) throws IOException {
        var lock = new HungLock(server);
        lock.block("/table", CONNECTIONS - 1);
        int withFreeConnections = check(server);

        lock.block("/table", 1);
        lock.send("/table", REQUESTS - CONNECTIONS);
        onceExhausted.run();
        try (RawConnection waiting = server.http().connect()) {
            waiting.write(CHECK);
            List<Answer.Status> queries = lock.releaseAndAwait();
            return new Statuses(withFreeConnections, waiting.read().status(), queries);
        }
    }

    private static void awaitHolding(RemoteMBean endpoint) {
        Waits.until("all at the hook, and some held", () -> {
            long held = endpoint.count("Held");
            return held > 0 && held + endpoint.count("Running") == REQUESTS;
        });
    }

    private static void warmUp(SampleProcess server) throws IOException {
        TestServers.warmUp(server, "/table", CONNECTIONS);
        assertThat(check(server)).isEqualTo(200);
    }

    private static int check(SampleProcess server) throws IOException {
        try (RawConnection connection = server.http().connect()) {
            connection.write(CHECK);
            return connection.read().status();
        }
    }
}
