package io.safca.console.fleet.cluster;

import static io.safca.console.fleet.cluster.AgentSnapshots.agent;
import static io.safca.console.fleet.cluster.AgentSnapshots.cluster;
import static io.safca.console.fleet.cluster.AgentSnapshots.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.protocol.state.EndpointReport;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergedTroubleTest {
    private static Node troubled(String name, String... incidents) {
        JsonObject agent = agent(name, "");
        agent.add("incidents", JsonParser.parseString(List.of(incidents).toString()));
        return node(name, "z", agent);
    }

    private static String incident(
            String state, long beganSeconds, String kind, String frame, String target, int waited) {
        return """
                {id: i, pool: orders, state: %s, began: %d, ended: %d, verdict: DOWNSTREAM, endpoints: [], lines: [headline, cause],
                 waits: [{kind: %s, endpoint: '', frame: '%s', target: '%s'}], load: {longestWaitSeconds: %d}}
                """.formatted(state, 1000 * beganSeconds, 1000 * (beganSeconds + 10), kind, frame, target, waited);
    }

    @Test
    void theSameCauseAtTheSameTimeIsOneIncident() {
        Cluster cluster = cluster(
                troubled(
                        "a",
                        incident("ENDED", 1000, "HOST", "quote", "partner:443", 9),
                        incident("ENDED", 100, "HOST", "quote", "partner:443", 1)),
                troubled("b", incident("OPEN", 1020, "HOST", "price", "partner:443", 2)),
                troubled(
                        "c",
                        incident("OPEN", 1010, "HOST", "quote", "other:443", 1),
                        incident("ENDED", 500, "LOCK", "stock", "held by t-1", 1)),
                troubled("d", incident("ENDED", 505, "LOCK", "stock", "held by t-7", 3)));

        assertThat(cluster.incidents())
                .map(each -> each.state() + " " + each.began() / 1000 + " "
                        + each.lines().get(1))
                .containsExactly(
                        "OPEN 1010 Node: c.",
                        "OPEN 1000 Nodes: 2 with this cause (a, b). The figures are those of b, the worst.",
                        "ENDED 500 Nodes: 2 with this cause (c, d). The figures are those of d, the worst.",
                        "ENDED 100 Node: a.");
    }

    private static Node serving(String name, String endpoint) {
        JsonObject agent = agent(name, "");
        agent.getAsJsonArray("pools")
                .get(0)
                .getAsJsonObject()
                .add("endpoints", JsonParser.parseString("[{route: 'GET /quote', " + endpoint + "}]"));
        return node(name, "z", agent);
    }

    @Test
    void anEndpointHasTheSumOfTheCountsAndTheWorstStateAndTime() {
        Cluster cluster = cluster(
                serving("a", "state: NORMAL, requests: 5, limit: 4, responseP99Millis: 10"),
                serving("b", "state: SLOW, requests: 2, limit: 3, held: 6, responseP99Millis: 900"));

        assertThat(cluster.endpoints())
                .containsExactly(
                        new EndpointReport("orders", "GET /quote", "SLOW", 0, 7, 0, 0, 0, 0, 6, 7, false, 0, 0, 900));
    }

    @Test
    void aMalformedIncidentOrEndpointCostsOnlyItsOwnNode() {
        assertThatThrownBy(() -> troubled("a", "{id: i}")).hasMessageContaining("its 'incidents' are malformed");
        assertThatThrownBy(() -> serving("a", "requests: 1")).hasMessageContaining("its snapshot cannot be read");
    }
}
