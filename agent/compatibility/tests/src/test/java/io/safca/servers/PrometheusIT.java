package io.safca.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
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
        try (ServerWithListener quick = ServerWithListener.start(folder, config);
                ServerWithListener slow = ServerWithListener.start(folder, "")) {
            quick.server().client().clump("/health", 5);
            slow.server().client().clump("/wait", 12);
            Waits.await()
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

            String address = "127.0.0.1:" + Ports.free();
            try (ChildProcess prometheus = prometheus(address, quick.address() + "', '" + slow.address())) {
                String slowTasks =
                        "sum(safca_pool_task_run_seconds_count{pool=~'http.*'}) - sum(safca_pool_task_run_seconds_bucket{pool=~'http.*',le='0.05'}) >= 12";
                String query = "count(safca_pool_task_run_seconds_count{pool=~'http.*'}) == 2 and " + slowTasks;
                Waits.await()
                        .ignoreExceptions()
                        .untilAsserted(() -> assertThat(
                                        fetch(address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)))
                                .contains("\"value\":["));
                assertThat(fleetMode("--prometheus=http://" + address).lines())
                        .containsExactlyInAnyOrder(
                                "NODE MODE", quick.address() + " manage", slow.address() + " manage");
            }
        }
    }

    private String fleetMode(String membership) throws IOException, InterruptedException {
        Outcome console = ChildProcess.run(JavaCommand.safca(
                "fleet", "mode", membership, "--timeout=30s", "--password-file=" + folder.resolve("password")));
        return (console.out() + console.err()).replaceAll(" +", " ");
    }

    private ChildProcess prometheus(String address, String targets) throws IOException {
        Path config = Files.writeString(
                folder.resolve("prometheus.yaml"), """
                global: {scrape_interval: 1s}
                rule_files: ['%s']
                scrape_configs: [{job_name: safca, static_configs: [{targets: ['%s']}]}]
                """.formatted(EXAMPLES.resolve("alerts.yaml"), targets));
        return ChildProcess.start(new ProcessBuilder(
                ServerWithListener.program("prometheus").toString(),
                "--config.file=" + config,
                "--storage.tsdb.path=" + folder.resolve("data"),
                "--web.listen-address=" + address));
    }

    private static String fetch(String address) throws IOException {
        try (InputStream in = URI.create("http://" + address).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private String promtool(String input, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        ServerWithListener.program("promtool").toString())
                .redirectInput(Files.writeString(folder.resolve("input"), input).toFile());
        Outcome promtool = ChildProcess.run(JavaCommand.append(command, arguments));
        String output = promtool.out() + promtool.err();
        assertThat(promtool.exit()).as(output).isZero();
        return output;
    }
}
