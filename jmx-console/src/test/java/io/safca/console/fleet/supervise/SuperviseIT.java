package io.safca.console.fleet.supervise;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import io.safca.console.application.Applications;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The built console supervises three nodes, of which a and b fail. This JVM plays their application, and they share one real
 * agent. A node's restart is a command that lasts until the test ends it.
 */
class SuperviseIT {

    @TempDir
    static Path shared;

    private static ChildProcess agent;
    private static String jolokia;

    @TempDir
    Path folder;

    private HttpServer application;

    @BeforeAll
    static void startTheAgent() throws IOException {
        Path password = Files.writeString(shared.resolve("password"), "sesame");
        agent = Applications.start(agent("port=0,jmx-delay=1ms,password-file=" + password));
        jolokia = agent.awaitOutput("http://\\S+/jolokia");
    }

    @AfterAll
    static void stopTheAgent() throws Exception {
        try (ChildProcess ending = agent) {
            ending.assertEnds();
        }
    }

    @BeforeEach
    void startTheNodes() throws IOException {
        application = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        application.createContext("/", exchange -> {
            String node = exchange.getRequestURI().getPath().substring(1);
            exchange.sendResponseHeaders(
                    node.equals("c") || Files.exists(folder.resolve(node + ".well")) ? 200 : 500, -1);
            exchange.close();
        });
        application.start();
        Files.write(
                folder.resolve("nodes.txt"),
                Stream.of("a", "b", "c").map(name -> jolokia + " name=" + name).toList());
        Files.writeString(folder.resolve("restart.sh"), """
                echo "$1" >> restarts
                until [ -e "$1.well" ] || [ ! -e restarts ]; do sleep 0.05; done
                """);
        settings("[sh, restart.sh, \"{name}\"]");
    }

    @AfterEach
    void stopTheNodes() {
        application.stop(0);
    }

    @Test
    void withoutActItOnlyAdvises() throws Exception {
        Outcome outcome = ChildProcess.run(console("--rounds=3"));

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out())
                .contains(
                        "1 of 3 nodes well",
                        "advice: restart a: the local request fails",
                        "[\"sh\",\"restart.sh\",\"a\"]")
                .doesNotContain("action:");
        assertThat(folder.resolve("restarts")).doesNotExist();
    }

    @Test
    void withActItRestartsOneNodeAtATime() throws Exception {
        try (ChildProcess console = ChildProcess.start(console("--act", "--json"))) {
            await().until(() -> entries(console, "round").stream()
                                    .filter(round ->
                                            round.get("held").toString().contains("b waits for its restart"))
                                    .count()
                            >= 5
                    && Files.exists(folder.resolve("restarts")));
            await().untilAsserted(() -> assertThat(folder.resolve("restarts")).hasContent("a"));

            Files.createFile(folder.resolve("a.well"));
            await().untilAsserted(() -> assertThat(folder.resolve("restarts")).hasContent("a\nb"));
            Files.createFile(folder.resolve("b.well"));
            await().until(() -> entries(console, "result").size() == 2);

            assertThat(entries(console, "action"))
                    .map(action -> action.get("node").getAsString())
                    .containsExactly("a", "b");
            assertThat(entries(console, "result"))
                    .allMatch(result -> result.get("problem").isJsonNull());
            await().until(() -> entries(console, "round").toString().contains("\"verdict\":\"IDLE\""));
        }
    }

    @Test
    void whenItIsToldToEndItFinishesTheActionUnderWay() throws Exception {
        try (ChildProcess console = ChildProcess.start(console("--act"))) {
            await().until(() -> Files.exists(folder.resolve("restarts")));
            console.signal("TERM");
            console.awaitOutput("stopping, once");

            Files.createFile(folder.resolve("a.well"));
            console.awaitExit();
            assertThat(console.out()).contains("done: restart a");
            assertThat(folder.resolve("restarts")).hasContent("a");
        }
    }

    @Test
    void aCommandThatFailsIsReportedAsTextAndInTheExitCode() throws Exception {
        settings("[sh, -c, 'printf \"\\033[2Jno luck\"; exit 7']");

        Outcome outcome = ChildProcess.run(console("--rounds=2", "--act"));

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.out()).contains("failed: restart a: restart: sh exited with 7: \\u001b[2Jno luck");
    }

    private void settings(String restart) throws IOException {
        Files.writeString(folder.resolve("supervise.yaml"), """
                version: 1
                nodes: {max: 3}
                timing: {round: 50ms, grace: 1ms}
                probes: {local: "http://{host}:%d/{name}", pool: orders, slow: 30s}
                commands: {restart: {run: %s}}
                """.formatted(
                        application.getAddress().getPort(), restart));
    }

    private ProcessBuilder console(String... options) {
        ProcessBuilder supervise = JavaCommand.safca(
                "fleet",
                "supervise",
                folder.resolve("supervise.yaml").toString(),
                "--nodes=" + folder.resolve("nodes.txt"),
                "--password-file=" + shared.resolve("password"));
        return JavaCommand.append(supervise, options);
    }

    private static List<JsonObject> entries(ChildProcess console, String type) throws IOException {
        String text = console.out();
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .filter(entry -> entry.get("type").getAsString().equals(type))
                .toList();
    }
}
