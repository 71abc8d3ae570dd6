package io.safca.console.fleet.cluster;

import static io.safca.console.fleet.cluster.AgentSnapshots.agent;
import static io.safca.console.fleet.cluster.AgentSnapshots.cluster;
import static io.safca.console.fleet.cluster.AgentSnapshots.missing;
import static io.safca.console.fleet.cluster.AgentSnapshots.node;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.cluster.NodeChanges.Change;
import org.junit.jupiter.api.Test;

class ClusterOverviewTest {
    @Test
    void aNodeHasAVerdictAndTheOneThatDiffersIsNamedFirst() {
        Cluster cluster = AgentSnapshots.threeNodes("web3", /* answers= */ true);
        ClusterOverview overview = new ClusterOverview(cluster, new ClusterProbes(cluster), /* atPeer= */ false);

        assertThat(overview.take(0, "web1", "").chosen().verdict()).isEqualTo("HEALTHY");
        assertThat(overview.take(0, "web2", "").chosen().verdict()).isEqualTo("FAULTY");
        assertThat(overview.take(0, "", "").notes())
                .containsExactly("orders is HSHA (pinned) on web2; HSHA (policy auto) on web1, web3.");
    }

    @Test
    void aChangeIsFoundAcrossAMissedAnswerAndARestartIsNoSwitch() {
        NodeChanges changes = new NodeChanges();

        assertThat(changes.in(cluster(node("a", "z", agent("1", ""))))).isEmpty();
        assertThat(changes.in(cluster(node("a", "z", agent("1", "flips: 3, verdict: IDLE")))))
                .containsExactly(new Change("a", "orders", "flips", "", "2 brief loans"));
        assertThat(changes.in(cluster(missing("a", "z")))).isEmpty();
        assertThat(changes.in(cluster(node("a", "z", agent("1", "architecture: DTC")))))
                .containsExactly(new Change("a", "orders", "architecture", "HSHA", "DTC"));
        assertThat(changes.in(cluster(node("a", "z", agent("2", "")))))
                .containsExactly(new Change("a", "*", "restart", "", ""));
    }
}
