package io.safca.http;

import static io.safca.http.ListenerFixture.LOGIN;
import static io.safca.http.ListenerFixture.OURS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest {
    private static final String WRITE = "/jolokia/write/" + OURS + "/Text/changed";
    private static final String POST = "POST /jolokia HTTP/1.1\r\nHost: localhost\r\n";

    @TempDir
    private Path folder;

    private ListenerFixture edge;

    @BeforeEach
    void open() throws Exception {
        edge = new ListenerFixture(folder);
    }

    @AfterEach
    void close() throws Exception {
        edge.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET " + WRITE, "POST /jolokia", "POST /jolokia/config", "GET /", "OPTIONS /jolokia"})
    void everyPathNeedsThePassword(String request) throws Exception {
        ListenerFixture.Answer answer = edge.send(request, "{\"type\":\"read\",\"mbean\":\"" + OURS + "\"}");

        assertThat(answer.status()).isEqualTo(401);
        assertThat(answer.head()).contains("Basic realm=\"safca\"");
        assertThat(edge.ours.calls).hasValue(0);
    }

    @Test
    void wrongCredentialsAreRefused() throws Exception {
        for (String header : List.of(
                ListenerFixture.login("safca:sesam"),
                ListenerFixture.login("safca:"),
                ListenerFixture.login("admin:sesame"),
                ListenerFixture.login("sesame"),
                "Authorization: Basic %%%",
                "Authorization: Bearer sesame")) {
            assertThat(edge.send("GET " + WRITE, "", header).status())
                    .as(header)
                    .isEqualTo(401);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host: other.example",
                "Host: localhost.other.example:80",
                "Host: 192.0.2.1",
                "Origin: http://other.example",
                "Origin: http://127.0.0.1:1",
                "Origin: null",
                "Referer: http://other.example/page",
                "Sec-Fetch-Site: cross-site",
                "Sec-Fetch-Site: same-site",
                "User-Agent: Mozilla/5.0"
            })
    void anotherSiteIsRefusedEvenWithThePassword(String header) throws Exception {
        ListenerFixture.Answer answer = edge.send("GET " + WRITE, "", LOGIN, header);

        assertThat(answer.status()).isEqualTo(403);
        assertThat(answer.head()).doesNotContainIgnoringCase("Access-Control");
        assertThat(edge.ours.calls).hasValue(0);
    }

    @Test
    void ourOwnPageIsServedThroughATunnel() throws Exception {
        edge.send(
                "GET " + WRITE,
                "",
                LOGIN,
                "Host: localhost:9000",
                "Origin: http://localhost:9000",
                "Referer: http://localhost:9000/",
                "Sec-Fetch-Site: same-origin",
                "User-Agent: Mozilla/5.0");

        assertThat(edge.ours.text).isEqualTo("changed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"?callback=f", "?maxDepth=1&call%62ack=f"})
    void jsonpIsRefused(String query) throws Exception {
        assertThat(edge.get(WRITE + query).status()).isEqualTo(403);
        assertThat(edge.ours.calls).hasValue(0);
    }

    @Test
    void otherPathsAndMethodsAreRefused() throws Exception {
        assertThat(edge.get("/jolokiaversion").status()).isEqualTo(404);
        assertThat(edge.send("DELETE /jolokia", "", LOGIN).status()).isEqualTo(405);
        assertThat(edge.send("HEAD /jolokia", "", LOGIN).status()).isEqualTo(405);
    }

    @Test
    void aBodyMayFillTheLimitButNotPassIt() throws Exception {
        String request = "{'type':'version'}";
        String full = request + " ".repeat(Listener.MAX_BODY_BYTES - request.length());

        assertThat(edge.post(full).status()).isEqualTo(200);
        assertThat(edge.post(full + " ").status()).isEqualTo(413);
        assertThat(edge.post(full.repeat(100)).body()).contains("65536 bytes");
    }

    @Test
    void aRefusalDoesNotWaitForTheRestOfTheBody() throws Exception {
        String chunk = "8000\r\n" + " ".repeat(0x8000) + "\r\n";

        assertThat(statusLine(POST + "Content-Length: 10\r\n\r\n")).endsWith("401");
        assertThat(statusLine(POST + LOGIN + "\r\nContent-Length: 9999999999\r\n\r\n"))
                .endsWith("413");
        assertThat(statusLine(POST + LOGIN + "\r\nTransfer-Encoding: chunked\r\n\r\n" + chunk.repeat(3)))
                .endsWith("413");
    }

    @Test
    void slowAndSilentClientsDoNotStarveAnOperator() throws Exception {
        List<Socket> slow = new ArrayList<>();
        try {
            for (int i = 0; i < ExchangeThreads.MAX_THREADS; i++) {
                slow.add(edge.open(""));
                slow.add(edge.open("GET /jol"));
                slow.add(edge.open(POST + "Content-Length: 10\r\n\r\n"));
            }
            assertThat(statusLine(POST + "Content-Length: 10\r\n\r\n")).endsWith("401");

            assertThat(edge.get("/jolokia/version").status()).isEqualTo(200);
            await().until(() -> exchangeThreads() <= ExchangeThreads.MAX_THREADS);
        } finally {
            for (Socket socket : slow) {
                socket.close();
            }
        }
        await().until(() -> exchangeThreads() == 0);
    }

    @Test
    void aSlowClientIsCutOffButASlowMBeanIsNotInterrupted() throws Exception {
        edge.close();
        edge = new ListenerFixture(folder, Duration.ofSeconds(1));
        try (Socket operator = edge.open("GET /jolokia/exec/" + OURS + "/hold HTTP/1.1\r\nHost: localhost\r\n" + LOGIN
                + "\r\nConnection: close\r\n\r\n")) {
            await().until(() -> edge.ours.calls.get() == 1);
            try (Socket slow = edge.open("GET /jol")) {
                assertThat(slow.getInputStream().read()).isEqualTo(-1);
            }
            edge.ours.release.countDown();

            assertThat(new String(operator.getInputStream().readAllBytes(), UTF_8))
                    .contains("released");
        }
    }

    private String statusLine(String unfinishedRequest) throws IOException {
        try (Socket socket = edge.open(unfinishedRequest)) {
            return new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8);
        }
    }

    private static long exchangeThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("safca-http"))
                .count();
    }
}
