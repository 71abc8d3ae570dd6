package io.safca.servers;

import static io.safca.servers.RawConnection.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of the contract's deadline clause that is about HTTP/1.1 connections. It asks nothing of another protocol. */
final class HttpRefusals implements AutoCloseable {
    private final RequestPool pool;
    private final SampleProcess server;
    private final @Nullable RawConnection pipelined;

    HttpRefusals(SampleServer sample, SampleProcess server) throws IOException {
        this.pool = sample.product().pool();
        this.server = server;
        this.pipelined = server.client() instanceof HttpSampleClient http ? http.connect() : null;
    }

    /** Sends a request into the hang with another behind it, and returns how many that has added to its callers. */
    int pipelineInto(HungLock hang) throws IOException {
        if (pipelined == null) {
            return 0;
        }
        pipelined.write(post("/lock", 0) + post("/health", 0));
        Waits.until("the first of two pipelined requests", () -> hang.callers() == 1);
        return 1;
    }

    void assertPipelinedAreServed() throws IOException {
        if (pipelined != null) {
            assertThat(pipelined.read().status()).isEqualTo(200);
            assertThat(pipelined.read().status())
                    .as("a request is not late by the time of the one before it")
                    .isEqualTo(200);
        }
    }

    /** Tomcat closes a connection after any 503, and Jetty after a body that has not all come. Both say so. */
    void assertConnectionsSurviveOrSaySo() throws IOException {
        if (pipelined == null) {
            return;
        }
        boolean tomcat = pool.equals(RequestPool.TOMCAT);
        assertThat(keepsConnectionAfterRefusing(post("/lock", 0))).isEqualTo(!tomcat);
        assertThat(keepsConnectionAfterRefusing(post("/lock", 100_000)) || pool.equals(RequestPool.JETTY))
                .isEqualTo(!tomcat);

        // The JDK's client and Apache's offer these upgrades with ordinary requests.
        if (!List.of(RequestPool.VERTX, RequestPool.QUARKUS).contains(pool)) { // These take up the offer.
            keepsConnectionAfterRefusing(
                    post("/lock", 0, "Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: "));
        }
        keepsConnectionAfterRefusing(post("/lock", 0, "Connection: Upgrade", "Upgrade: TLS/1.2"));
    }

    private boolean keepsConnectionAfterRefusing(String request) throws IOException {
        try (RawConnection connection = server.http().connect()) {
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

    @Override
    public void close() throws IOException {
        if (pipelined != null) {
            pipelined.close();
        }
    }
}
