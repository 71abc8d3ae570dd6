package io.safca.console.fleet.cluster;

import static io.safca.console.fleet.cluster.AgentSnapshots.agent;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpServer;
import io.safca.console.connection.Login;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Fleets of fleets, on one server whose paths stand for agents and for served fleets. */
class SnapshotPollerTest {
    private final Map<String, Map<String, Object>> answers = new ConcurrentHashMap<>();
    private final List<String> news = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            Map<String, Object> answer =
                    answers.get(exchange.getRequestURI().getPath().substring(1));
            byte[] body = new Gson().toJson(answer).getBytes(UTF_8);
            exchange.sendResponseHeaders(answer == null ? 503 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        answer("a", agent("1", "", 10).toString());
        answer("b", agent("2", "", 20, 30).toString());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aNodeThatIsReachedDirectlyAndThroughAFleetCountsOnceAndOneMissingBelowIsMissingAbove() {
        answer("inner", poller(members("a", "b", "dead")).refresh().document());

        Cluster outer = poller(members("a", "inner", "dead")).refresh();

        assertThat(outer.size()).isEqualTo(3);
        assertThat(outer.missing()).containsOnlyKeys("dead");
        assertThat(outer.pools().get(0).get("completed").getAsLong()).isEqualTo(3);
    }

    @Test
    void whenAFleetGoesMissingSoDoesEachOfItsNodesUntilItIsBack() {
        String inner = poller(members("a", "b")).refresh().document();
        answer("inner", inner);
        SnapshotPoller outer = poller(members("inner"));
        assertThat(outer.refresh().missing()).isEmpty();

        answers.remove("inner");
        Cluster without =
                await().until(outer::refresh, cluster -> !cluster.missing().isEmpty());
        assertThat(without.missing()).containsOnlyKeys("a", "b");
        assertThat(without.missing().get("a")).startsWith("its fleet inner is missing: ");

        answer("inner", inner);
        await().until(() -> outer.refresh().missing().isEmpty());
        assertThat(news)
                .anyMatch(line -> line.startsWith("b is suspected"))
                .anyMatch(line -> line.startsWith("b is cleared"));
    }

    @Test
    void inACycleOfFleetsEachNodeCountsOnceAndOneThatLeavesIsForgotten() {
        List<Member> ofFirst = members("a", "first", "second");
        SnapshotPoller first = poller(ofFirst);
        SnapshotPoller second = poller(members("b", "first"));

        await().until(() -> round(first, second).equals(List.of(2, 2)));
        ofFirst.remove(0);
        await().until(() -> round(first, second).equals(List.of(1, 1)));
    }

    /** Returns the fleets' sizes. */
    private List<Integer> round(SnapshotPoller first, SnapshotPoller second) {
        Cluster one = first.refresh();
        answer("first", one.document());
        Cluster other = second.refresh();
        answer("second", other.document());
        return List.of(one.size(), other.size());
    }

    private void answer(String name, String document) {
        answers.put(name, Map.of("status", 200, "value", document));
    }

    private List<Member> members(String... names) {
        String origin = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
        return new CopyOnWriteArrayList<>(Stream.of(names)
                .map(name -> new Member(Member.at(origin + name).target(), Map.of("name", name), null))
                .toList());
    }

    private SnapshotPoller poller(List<Member> members) {
        Duration patience = Duration.ofSeconds(30);
        return new SnapshotPoller(
                new Fleet(
                        () -> List.copyOf(members),
                        () -> new Login("safca", null),
                        new Fleet.Timeouts(patience, patience)),
                news::add);
    }
}
