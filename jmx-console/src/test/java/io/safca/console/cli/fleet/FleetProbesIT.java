package io.safca.console.cli.fleet;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two real agents, and a {@code fleet serve} of them and of a port where nothing listens. */
class FleetProbesIT {
    private static final String LISTENS = "(?<=Jolokia listens on )\\S+(?= )";
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @TempDir
    private static Path folder;

    private static final List<ChildProcess> agents = new ArrayList<>();
    private static final List<String> urls = new ArrayList<>();
    private static ChildProcess server;
    private static String served;
    private static String nodes;

    @BeforeAll
    static void start() throws Exception {
        Files.writeString(folder.resolve("password"), "secret");
        for (int i = 0; i < 2; i++) {
            agents.add(Applications.start(agent("jmx-delay=0s,port=0,password-file=" + folder.resolve("password"))));
        }
        for (ChildProcess agent : agents) {
            String url = agent.awaitOutput(LISTENS);
            urls.add(url);
            await().until(() -> safca("pools", url).out().matches("(?s).*journal.*orders.*"));
        }
        nodes = list(
                urls.get(0) + " name=web1 zone=east",
                urls.get(1) + " name=web2 zone=west",
                dead() + " name=web3 zone=west");
        server = ChildProcess.start(
                JavaCommand.safca("fleet", "serve", nodes, password(), "--port=0", "--interval=200ms"));
        server.awaitOutput("Serving 3 nodes");
        served = server.awaitOutput(LISTENS);
        awaitServed("probes", "(?s)web1 +node +STARTED.*web2 +node +STARTED");
    }

    @AfterAll
    static void stop() throws Exception {
        if (server != null) {
            server.close();
        }
        for (ChildProcess agent : agents) {
            agent.close();
        }
    }

    @Test
    void aFleetOfOneHasThePoolsOfItsAgentKeyForKey() throws Exception {
        String one = list(urls.get(0));

        // Times leave the agent's window, perhaps between the two questions.
        await().untilAsserted(() -> {
            List<JsonObject> merged = objects(safca("fleet", "pools", one, "--json"));
            merged.forEach(pool -> pool.keySet().removeAll(List.of("nodes", "missingNodes", "mixed")));
            assertThat(merged).isEqualTo(objects(safca("pools", urls.get(0), "--json")));
        });
    }

    @Test
    void aMissingNodeCostsAWarningAndOnlyNoNodeAtAllAFailure() throws Exception {
        Outcome partial = safca("fleet", "pools", nodes, "--json", "--timeout=30s");
        Outcome none = safca("fleet", "pools", list(dead()), "--json");

        assertThat(partial.exit()).isZero();
        assertThat(partial.err()).contains("web3 is missing: cannot connect");
        assertThat(objects(partial)).hasSize(2).allSatisfy(pool -> {
            assertThat(pool.get("completed").getAsLong()).isEqualTo(20);
            assertThat(pool.get("missingNodes").toString()).isEqualTo("[\"web3\"]");
        });
        assertThat(safca("fleet", "probes", nodes, "cluster/west").out())
                .containsPattern("web3 +node +MISSING +- +- +- +-");
        assertThat(safca("fleet", "top", nodes, "--count=1", "--timeout=30s").out())
                .contains(" orders", "MISSING nodes: web3");
        assertThat(none.exit()).isEqualTo(1);
        assertThat(none.out()).isEmpty();
    }

    @Test
    void theServerHasAnAgentsProbesByJolokiaAndByJmx() {
        JsonObject agents =
                objects(safca("probes", urls.get(0), "jvm", "--json")).get(0);

        for (String target : List.of(served, server.pid())) {
            assertThat(objects(safca("probes", target, "--json")))
                    .allMatch(probe -> probe.keySet().equals(agents.keySet()));
            assertThat(safca("probes", target, "cluster").out())
                    .containsPattern("cluster +cluster +STARTED +6 +0 +40 .*availabilityPercent=66.7")
                    .containsPattern("web3 +node +MISSING +- ");
            assertThat(safca("events", target).out()).contains("web3 is suspected");
        }
        assertThat(safca("pools", served).out()).contains("orders", "MISSING, and in none of these figures: web3");
        assertThat(safca("top", served, "--count=1").out()).contains(" orders", "MISSING nodes: web3");
    }

    @Test
    void theServerHasTheAgentsGuardsAndChangesNothing() throws Exception {
        assertThat(Stream.of(
                        safca("switch", served, "orders", "dtc"),
                        safca("mode", served, "off"),
                        safca("set", served, "*:ceiling=9")))
                .allMatch(refused -> refused.exit() == 1 && refused.err().contains("read-only view of a fleet"));
        assertThat(served).startsWith("http://127.0.0.1:");
        assertThat(get("/", "wrong").statusCode()).isEqualTo(401);
        assertThat(get("/", "secret").body()).contains("<title>SAFCA</title>");
    }

    @Test
    void aServedFleetIsANodeOfAnother() throws Exception {
        Outcome outer = safca("fleet", "pools", list(urls.get(0) + " name=direct", served), "--json", "--timeout=30s");

        assertThat(outer.err()).contains("web3 is missing");
        assertThat(objects(outer)).hasSize(2).allSatisfy(pool -> {
            assertThat(pool.get("completed").getAsLong()).isEqualTo(20);
            assertThat(pool.get("nodes").toString()).isEqualTo("[\"direct\",\"web2\"]");
        });
    }

    @Test
    void aPausedNodeIsSuspectedAndClearedAndNoCounterFallsOrJumps() throws Exception {
        Map<String, String> before = completed();
        assertThat(before).hasSize(4).containsEntry("{node=\"web2\",pool=\"orders\",zone=\"west\"}", "10.0");

        agents.get(1).signal("STOP");
        try {
            awaitServed("probes", "web2 +node +MISSING .*no answer within");
            assertThat(before).containsAllEntriesOf(completed());
            assertThat(get("/metrics", "").body())
                    .contains(
                            "safca_node_up{node=\"web2\",zone=\"west\"} 0.0",
                            "safca_fleet_pool_nodes{pool=\"orders\"} 1.0")
                    .doesNotContain("node=\"web2\",pool=");
        } finally {
            agents.get(1).signal("CONT");
        }

        awaitServed("probes", "web2 +node +STARTED");
        awaitServed("events", "(?s)web2 is suspected.*web2 is cleared");
        assertThat(completed()).isEqualTo(before);
    }

    private static void awaitServed(String command, String pattern) {
        await().untilAsserted(() -> assertThat(safca(command, served).out()).containsPattern(pattern));
    }

    /** The series of one counter, by their labels. */
    private static Map<String, String> completed() throws IOException, InterruptedException {
        return Pattern.compile("safca_pool_tasks_completed_total(\\{.*}) (\\S+)")
                .matcher(get("/metrics", "").body())
                .results()
                .collect(Collectors.toMap(series -> series.group(1), series -> series.group(2)));
    }

    private static HttpResponse<String> get(String path, String password) throws IOException, InterruptedException {
        String credentials = Base64.getEncoder().encodeToString(("safca:" + password).getBytes(UTF_8));
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(served).resolve(path))
                        .header("Authorization", "Basic " + credentials)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static String dead() throws IOException {
        return "http://127.0.0.1:" + Ports.free();
    }

    private static String list(String... lines) throws IOException {
        return "--nodes=" + Files.write(Files.createTempFile(folder, "nodes", ".txt"), List.of(lines));
    }

    private static String password() {
        return "--password-file=" + folder.resolve("password");
    }

    private static Outcome safca(String... arguments) {
        return InProcess.run(
                Stream.concat(Stream.of(arguments), Stream.of(password())).toArray(String[]::new));
    }

    private static List<JsonObject> objects(Outcome outcome) {
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return JsonParser.parseString(outcome.out()).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }
}
