package io.safca.console.fleet.cluster;

import static io.safca.console.fleet.cluster.AgentSnapshots.agent;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NodeDeduplicationTest {
    private final Node europe = nested("eu", "1");
    private final Node america = nested("us", "2");

    @Test
    void aMissingNodeIsNotTakenForOneWithItsUrlInAnotherFleet() {
        List<Node> nodes = NodeDeduplication.of(List.of(america.missingBecause("no answer"), europe), List.of());

        assertThat(nodes).map(Node::zone).containsExactly("us", "eu");
        assertThat(nodes).map(Node::missing).containsExactly(true, false);
    }

    @Test
    void aJvmKeepsItsNumberWhenItsNamesakeLeavesOrTheOrderChanges() {
        List<Node> both = NodeDeduplication.of(List.of(europe, america), List.of());

        assertThat(NodeDeduplication.of(List.of(america), both)).map(Node::name).containsExactly("web#2");
        assertThat(NodeDeduplication.of(List.of(america, europe), both))
                .map(Node::name)
                .containsExactly("web#2", "web");
    }

    private static Node nested(String fleet, String run) {
        Node node = AgentSnapshots.node("web", fleet, agent(run, "", 10));
        return new Node(node.name(), node.zone(), node.address(), run, List.of(fleet), node.snapshot(), "");
    }
}
