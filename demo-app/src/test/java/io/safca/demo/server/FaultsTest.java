package io.safca.demo.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.safca.demo.database.DatabaseClient;
import io.safca.demo.database.SimulatedDatabase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class FaultsTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final ServerSettings SETTINGS = new ServerSettings(3, 3, Duration.ZERO);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    @Test
    void onlyAnOrderNeedsTheDatabase() throws IOException {
        SimulatedDatabase database = SimulatedDatabase.start(0, Duration.ofMillis(1), SimulatedDatabase.NO_KNEE);
        var address = new InetSocketAddress(LOOPBACK, database.port());
        try (OrderServer server = OrderServer.start(SETTINGS, address, LOOPBACK, 0, 0);
                var control = new DatabaseClient(address)) {
            CompletableFuture<Integer> slow;
            try (database) {
                assertThat(send(server, "GET", "/order").join()).isEqualTo(200);

                control.slowDown(999_999);
                slow = send(server, "GET", "/order");
                assertThat(send(server, "GET", "/local").join()).isEqualTo(200);
            }

            assertThat(slow.join()).isEqualTo(500);
            assertThat(send(server, "GET", "/local").join()).isEqualTo(200);
        }
    }

    @Test
    void aLastingDeadlockCatchesLocalRequestsAndSparesTheIndex() throws IOException {
        try (OrderServer server = OrderServer.start(SETTINGS, LOOPBACK, 0, 0)) {
            assertThat(send(server, "POST", "/deadlock/lasting").join()).isEqualTo(202);
            var caught = List.of(send(server, "GET", "/local"), send(server, "GET", "/order"));

            await().until(() -> ManagementFactory.getThreadMXBean().findDeadlockedThreads() != null);
            assertThat(send(server, "GET", "/").join()).isEqualTo(200);
            assertThat(caught).noneMatch(CompletableFuture::isDone);
        }
        await().until(() -> ManagementFactory.getThreadMXBean().findDeadlockedThreads() == null);
    }

    @Test
    void ageingAddsATenthOfItsAgeAndASecondInjectionCuresNothing() {
        var now = new AtomicLong(5_000);
        var ageing = new Ageing(now::get);
        assertThat(ageing.delayNanos()).isZero();

        ageing.begin();
        now.addAndGet(1_000);
        ageing.begin();

        assertThat(ageing.delayNanos()).isEqualTo(100);
    }

    private CompletableFuture<Integer> send(OrderServer server, String method, String path) {
        URI url = URI.create("http://127.0.0.1:" + server.ports().http() + path);
        return http.sendAsync(
                        HttpRequest.newBuilder(url)
                                .method(method, HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .thenApply(HttpResponse::statusCode);
    }
}
