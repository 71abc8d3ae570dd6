package io.safca.benchmarks.fleet.peers;

import com.google.gson.JsonElement;
import io.safca.benchmarks.fleet.DemoNode;
import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.peer.RemotePeer;
import io.safca.console.fleet.revision.ChangeOutcome;
import io.safca.console.fleet.revision.Revision;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.Percentiles;
import io.safca.demo.figures.ResultTable;
import io.safca.protocol.Text;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark {@code peers}. */
@Command(
        name = "peers",
        description =
                "One to three peers with many nodes: their load, the time of a change, and a failover. It needs etcd.")
public final class PeersCommand extends BenchmarkCommand {
    private static final int MOST_NODES = 5000;
    private static final int MOST_PEERS = 3;
    private static final int CHANGES = 7;
    private static final Duration SETTLING = Duration.ofSeconds(15);
    private static final Duration AT_REST = Duration.ofSeconds(20);

    @Option(names = "--nodes", description = "How many join.")
    int count = 1000;

    private int changes;

    public PeersCommand() {
        super(ResultsPage.named("fleet"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (count < 2 * MOST_PEERS || count > MOST_NODES) {
            throw new IllegalArgumentException("--nodes must be from " + 2 * MOST_PEERS + " to " + MOST_NODES);
        }
        try (ProcessGroup processes = new ProcessGroup()) {
            String snapshot = realSnapshot(processes);
            PeerCluster cluster = new PeerCluster(processes);
            try (JoiningNodes nodes =
                    new JoiningNodes(count, cluster.add(), Files.readString(processes.passwordFile()), snapshot)) {
                report(
                        "peers",
                        Platform.current(),
                        scaling(cluster, nodes).markdown() + "\n"
                                + failovers(cluster, nodes).markdown());
            }
        }
        return 0;
    }

    private static String realSnapshot(ProcessGroup processes) throws IOException {
        DemoNode node = processes.node("");
        node.openPool();
        processes.list(List.of(node.jolokiaUrl()));
        String snapshot = processes
                .fleet()
                .watch(JolokiaRequest.manager(ManagerMXBean::snapshot), JsonElement::getAsString)
                .refresh()
                .get(0)
                .answer()
                .orElseThrow();
        node.child().kill();
        return snapshot;
    }

    private ResultTable scaling(PeerCluster cluster, JoiningNodes nodes) throws IOException, InterruptedException {
        ResultTable table = new ResultTable(
                "Peers",
                "Most nodes at one",
                "Mean CPU of a peer at rest, % of a core",
                "Of one peer's",
                "A change reaches all, median ms",
                "Slowest of " + CHANGES + ", ms");
        double alone = 0;
        for (int peers = 1; peers <= MOST_PEERS; peers++) {
            progress().println(Text.count(peers, "peer") + " ...");
            if (peers > 1) {
                cluster.add();
            }
            awaitSpread(cluster, nodes);
            double[] millis = new double[CHANGES];
            for (int i = 0; i < CHANGES; i++) {
                millis[i] = change(cluster, nodes);
            }
            Thread.sleep(SETTLING.toMillis());
            double cpu = Arrays.stream(cluster.cpuOver(AT_REST)).average().orElseThrow();
            alone = peers == 1 ? cpu : alone;
            table.row(
                    Integer.toString(peers),
                    Cells.count(Collections.max(nodes.byPeer().values())),
                    Cells.number(cpu, 1),
                    Cells.number(cpu / alone, 2),
                    Cells.number(Percentiles.interpolated(millis, 50), 0),
                    Cells.number(Arrays.stream(millis).max().orElseThrow(), 0));
        }
        return table;
    }

    private void awaitSpread(PeerCluster cluster, JoiningNodes nodes) {
        Waits.await()
                .alias("the nodes to spread")
                .until(
                        nodes::byPeer,
                        at -> !at.containsKey("")
                                && at.size() == cluster.urls().size()
                                && Collections.max(at.values()) <= 1.1 * Collections.min(at.values()) + 1);
    }

    /** From the request until the last node has it. */
    private double change(PeerCluster cluster, JoiningNodes nodes) {
        String script = "orders:ceiling=" + (100 + ++changes);
        RemotePeer client = cluster.client();
        long began = System.nanoTime();
        ChangeOutcome outcome = client.revise(
                Revision.asked("benchmark", "", Revision.Kind.SCRIPT, script, Map.of(), 0, null), /* dryRun= */ false);
        if (outcome.result() != ChangeOutcome.Result.CHANGED) {
            throw new IllegalStateException("the change was not made: " + outcome.problem());
        }
        Waits.until(script, () -> nodes.allHave(script));
        return (nodes.lastChangedAt() - began) / 1e6;
    }

    /** The budget is raised as the leader is lost, so that every node's new share shows another leader at work. */
    private ResultTable failovers(PeerCluster cluster, JoiningNodes nodes) throws IOException, InterruptedException {
        ResultTable table = new ResultTable(
                "The leader is",
                "All its nodes are at another peer, ms",
                "The next leader's shares have reached all, ms");
        int share = 2;
        budget(cluster, share);
        for (String signal : List.of("KILL", "STOP", "KILL", "STOP")) {
            progress().println("Sending the leader SIG" + signal + " ...");
            int before = share++;
            Waits.until("the shares", () -> nodes.allHaveShare(before));
            ChildProcess leader = cluster.takeLeader();
            List<String> rest = cluster.urls().stream().map(URI::toString).toList();
            long began = System.nanoTime();
            leader.signal(signal);
            budget(cluster, share);
            Waits.until(
                    "the nodes to move", () -> rest.containsAll(nodes.byPeer().keySet()));
            long moved = System.nanoTime();
            Waits.until("the new shares", () -> nodes.allHaveShare(before + 1));
            table.row(
                    signal.equals("KILL") ? "Killed" : "Paused",
                    Cells.number((moved - began) / 1e6, 0),
                    Cells.number((System.nanoTime() - began) / 1e6, 0));
            leader.kill();
            cluster.add();
            awaitSpread(cluster, nodes);
        }
        return table;
    }

    private void budget(PeerCluster cluster, int share) {
        cluster.client().order(peer -> peer.budget("orders", (long) share * count, false, 0, "benchmark"));
    }
}
