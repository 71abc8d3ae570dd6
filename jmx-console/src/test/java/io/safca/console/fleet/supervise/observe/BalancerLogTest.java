package io.safca.console.fleet.supervise.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.supervise.plan.PlannerDriver;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BalancerLogTest {
    private static final String ORDER =
            "127.0.0.1:40522 [26/Dec/2026:12:40:01.123] users nodes/slot1 0/0/1/301/302 200 141 - - ---- 3/3/2/1/0 0/0 \"GET /order HTTP/1.1\"\n";

    @TempDir
    Path folder;

    private final List<String> news = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Dec 26 12:40:01 lb haproxy[14]: 10.0.1.2:33317 [26/Dec/2026:12:40:01.655] in~ web/s1 10/0/30/69/109 200 2750 - - ---- 1/1/1/1/0 0/0 {a.example} "GET / HTTP/1.1" | 109 | 1
            ::1:33317 [26/Dec/2026:12:40:01.655] in web/<NOSRV> 0/-1/-1/-1/0 503 217 - - SC-- 1/1/0/0/0 0/0 "GET / HTTP/1.1" | 0 | 0
            10.0.1.2:33317 [26/Dec/2026:12:40:01.655] in web/s1 0/0/0/-1/+900 -1 0 - - CD-- 1/1/0/0/0 0/0 "GET / HTTP/1.1" | 900 | 0
            10.0.1.2:33317 [26/Dec/2026:12:40:01.655] in web/s1 0/0/0/3001/3001 200 9 - - ---- 1/1/0/0/0 0/0 "GET / HTTP/1.1" | 3001 | 0
            10.0.1.2:33317 [26/Dec/2026:12:40:01.655] in web/s1 0/0/0/-1/900 400 0 - - CH-- 1/1/0/0/0 0/0 "GET / HTTP/1.1" | 900 | 0
            10.0.1.2:33317 [26/Dec/2026:12:40:01.655] in web/s1 0/0/0/9/9 400 90 - - ---- 1/1/0/0/0 0/0 "GET / HTTP/1.1" | 9 | 1
            10.0.1.2 - - [26/Dec/2026:12:40:01 +0000] "GET / HTTP/1.1" 404 12 "-" "curl/7.88.1" 0.250 | 250 | 1
            10.0.1.2 - - [26/Dec/2026:12:40:01 +0000] "GET / HTTP/1.1" 499 0 "-" "curl" 1.000 0.998 | 1000 | 0
            10.0.1.2 - - [26/Dec/2026:12:40:01 +0000] "GET / HTTP/1.1" 200 1 "-" "curl" uct="0.001" rt="0.125" | 125 | 1
            10.0.1.2 - - [26/Dec/2026:12:40:01 +0000] "GET / HTTP/1.1" 200 1 "-" "a 99.000 rt=99.000 b" 0.002 | 2 | 1
            10.0.1.2 - x] a b 0/0/0/0/9999 500 [26/Dec/2026:12:40:01 +0000] "GET / HTTP/1.1" 200 1 "-" "-" 0.002 | 2 | 1
            """)
    void readsARequest(String line, double millis, int served) {
        assertThat(LoggedRequest.parse(line).orElseThrow().count(Duration.ofSeconds(3)))
                .isEqualTo(new Traffic(1, served, millis, 0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Server nodes/slot1 is DOWN, reason: Layer4 connection problem, info: \"Connection refused\"",
                "10.0.1.2:33317 [26/Dec/2026:12:40:01.655] in in/<NOSRV> -1/-1/-1/-1/5000 408 0 - - cR-- 1/1/0/0/0 0/0 \"<BADREQ>\"",
                "10.0.1.2 - - [26/Dec/2026:12:40:01 +0000] \"GET / HTTP/1.1\" 200 12 \"-\" \"curl 7.881\""
            })
    void skipsOtherLines(String line) {
        assertThat(LoggedRequest.parse(line)).isEmpty();
    }

    @Test
    void aWebSocketIsNoSlowRequestAndOneLongDownloadBreaksNoSla() {
        Duration limit = Duration.ofSeconds(3);
        assertThat(new LoggedRequest(101, 600_000, false).count(limit)).isEqualTo(Traffic.NONE);

        Traffic download = new LoggedRequest(200, 600_000, false).count(limit);
        assertThat(download.plus(PlannerDriver.users(99, 99)).breaks(new SupervisorSettings.Sla(0.97, limit)))
                .isFalse();
    }

    @Test
    void countsWhatIsNewAndKeepsTheProbesApart() throws IOException {
        append("log", ORDER);
        try (BalancerLog log = open()) {
            assertThat(log.read()).isEqualTo(Traffic.NONE);

            append(
                    "log",
                    ORDER + "Proxy nodes started.\n" + ORDER.replace("/order", "/?safca-probe")
                            + ORDER.substring(0, 70));
            assertThat(log.read()).isEqualTo(new Traffic(1, 1, 302, 1));

            append("log", ORDER.substring(70));
            assertThat(log.read()).isEqualTo(new Traffic(1, 1, 302, 0));
        }
    }

    @Test
    void losesNothingToARotation() throws IOException {
        append("log", "");
        try (BalancerLog log = open()) {
            requests(log);
            Files.move(folder.resolve("log"), folder.resolve("log.1"));
            append("log.1", ORDER);
            assertThat(requests(log)).isEqualTo(1);

            append("log", "");
            assertThat(requests(log)).isZero();
            append("log.1", ORDER);
            append("log", ORDER.repeat(2));
            assertThat(requests(log)).isEqualTo(3);

            Files.writeString(folder.resolve("log"), ORDER);
            assertThat(requests(log)).isEqualTo(1);
        }
        assertThat(news).isEmpty();
    }

    @Test
    void saysOnceThatItIsMissingOrNotUnderstood() throws IOException {
        try (BalancerLog log = open()) {
            assertThat(log.read()).isNull();
            assertThat(log.read()).isNull();

            append("log", ORDER + "{\"status\": 200}\n".repeat(500));
            assertThat(requests(log)).isEqualTo(1);
        }
        assertThat(news)
                .satisfiesExactly(
                        first -> assertThat(first).contains("does not exist"),
                        second -> assertThat(second).contains("$request_time"));
    }

    private BalancerLog open() {
        return new BalancerLog(folder.resolve("log"), Duration.ofSeconds(3), news::add);
    }

    private static long requests(BalancerLog log) {
        return Objects.requireNonNull(log.read()).requests();
    }

    private void append(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
