package io.safca.console.fleet.supervise.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ProberTest {
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(20);

    private final Prober prober = new Prober();
    private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());

    ProberTest() throws IOException {
        server.createContext("/status", exchange -> {
            exchange.sendResponseHeaders(statuses.remove(), -1);
            exchange.close();
        });
        server.createContext("/silent", exchange -> {});
        server.createContext("/endless", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().flush();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({
        "204, 500, OK",
        "500, 200, OK",
        "500, 500, FAILED",
        "302, 302, FAILED",
        "503, 200, REJECTED",
        "429, 200, REJECTED"
    })
    void onlyAFailureIsTriedAgain(int first, int second, ProbeResult.Result result) {
        statuses.addAll(List.of(first, second));

        assertThat(prober.check(url.resolve("/status"), LONG_ENOUGH).join().result())
                .isEqualTo(result);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/silent", "/endless"})
    void anAnswerThatDoesNotEndIsGivenUp(String path) {
        assertThat(prober.check(url.resolve(path), Duration.ofMillis(200))
                        .join()
                        .silent())
                .isTrue();
    }

    @Test
    void aClosedPortRefuses() {
        server.stop(0);

        assertThat(prober.check(url, LONG_ENOUGH).join().result()).isEqualTo(ProbeResult.Result.REFUSED);
    }
}
