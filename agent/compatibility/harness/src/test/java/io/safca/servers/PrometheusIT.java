package io.safca.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code /metrics} and the alerts, against Prometheus's own programs. */
class PrometheusIT {
    private static final Path EXAMPLES = Project.ROOT.resolve("docs/examples/prometheus");

    @TempDir
    private Path folder;

    @Test
    void theAlertsPassTheirTests() throws Exception {
        assertThat(promtool(
                        "",
                        "test",
                        "rules",
                        EXAMPLES.resolve("alerts-test.yaml").toString()))
                .contains("SUCCESS");
    }

    @Test
    void twoJvmsAreScrapedTheirHistogramsAddUpAndTheyAreAFleet() throws Exception {
        String config = ",config=" + Project.ROOT.resolve("docs/examples/safca.yaml");
        try (Listening quick = Listening.start(folder, config);
                Listening slow = Listening.start(folder, "")) {
            quick.server().client().clump("/health", 5);
            slow.server().client().clump("/wait", 12);
            await().atMost(Waits.LIMIT)
                    .until(() -> fetch(quick.address() + "/metrics")
                            .contains(quick.server().requestPool()));
            String scrape = fetch(quick.address() + "/metrics");
            assertThat(promtool(scrape, "check", "metrics")).isEmpty();
            assertThat(Pattern.compile("safca_\\w+")
                            .matcher(Files.readString(EXAMPLES.resolve("alerts.yaml")))
                            .results())
                    .isNotEmpty()
                    .allMatch(name -> scrape.contains("# TYPE " + name.group() + " "));
            assertThat(Pattern.compile("# TYPE (\\w+)")
                            .matcher(scrape)
                            .results()
                            .map(name -> "`" + name.group(1).replaceFirst("^safca_(pool_)?", "") + "`"))
                    .allMatch(Files.readString(Project.ROOT.resolve("docs/reference/monitoring.md"))::contains);

            String address = freeAddress();
            Process prometheus = prometheus(address, quick.address() + "', '" + slow.address());
            try {
                String slowTasks =
                        "sum(safca_pool_task_run_seconds_count{pool=~'http.*'}) - sum(safca_pool_task_run_seconds_bucket{pool=~'http.*',le='0.05'}) >= 12";
                String query = "count(safca_pool_task_run_seconds_count{pool=~'http.*'}) == 2 and " + slowTasks;
                await().atMost(Waits.LIMIT)
                        .ignoreExceptions()
                        .untilAsserted(() -> assertThat(
                                        fetch(address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)))
                                .contains("\"value\":["));
                assertThat(fleetMode("--prometheus=http://" + address).lines())
                        .containsExactlyInAnyOrder(
                                "NODE MODE", quick.address() + " manage", slow.address() + " manage");
            } finally {
                prometheus.destroyForcibly().waitFor();
            }
        }
    }

    private String fleetMode(String membership) throws IOException {
        Process console = new ProcessBuilder(
                        Project.JAVA,
                        "-jar",
                        Project.CONSOLE,
                        "fleet",
                        "mode",
                        membership,
                        "--password-file=" + folder.resolve("password"))
                .redirectErrorStream(true)
                .start();
        return new String(console.getInputStream().readAllBytes(), UTF_8).replaceAll(" +", " ");
    }

    private Process prometheus(String address, String targets) throws IOException {
        Path config = Files.writeString(
                folder.resolve("prometheus.yaml"), """
                global: {scrape_interval: 1s}
                rule_files: ['%s']
                scrape_configs: [{job_name: safca, static_configs: [{targets: ['%s']}]}]
                """.formatted(EXAMPLES.resolve("alerts.yaml"), targets));
        return new ProcessBuilder(
                        Listening.program("prometheus").toString(),
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("prometheus.log").toFile())
                .start();
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + free.getLocalPort();
        }
    }

    private static String fetch(String address) throws IOException {
        try (InputStream in = URI.create("http://" + address).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private String promtool(String input, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Listening.program("promtool").toString())
                .redirectErrorStream(true)
                .redirectInput(Files.writeString(folder.resolve("input"), input).toFile());
        command.command().addAll(List.of(arguments));
        Process promtool = command.start();
        String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
        assertThat(promtool.waitFor()).as(output).isZero();
        return output;
    }
}
