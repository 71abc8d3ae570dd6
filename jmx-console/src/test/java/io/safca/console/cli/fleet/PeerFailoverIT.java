package io.safca.console.cli.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.peer.FleetStatus;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Etcd;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Ports;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Two peers on one etcd, of which the leader is lost in the middle of its work. */
@Tag("slow")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs etcd and sh")
class PeerFailoverIT {
    @TempDir
    Path folder;

    private JoinedFleet fleet;
    private ChildProcess etcd;
    private String table;

    @BeforeEach
    void prepare() throws IOException {
        fleet = new JoinedFleet(folder, 2);
        String url = "http://127.0.0.1:" + Ports.free();
        etcd = fleet.start(Etcd.alone(url, folder));
        table = "--etcd=" + url;
    }

    @AfterEach
    void stop() throws IOException {
        fleet.close();
    }

    @Test
    void theNextLeaderUndoesTheCanaryAndTheKillSwitchNeedsNoEtcd() throws Exception {
        ChildProcess alone = fleet.peer(0, "--state=" + folder.resolve("state"));
        fleet.done("set", "orders:ceiling=20");
        alone.terminate();
        ChildProcess leader = fleet.peer(0, table, "--import=" + folder.resolve("state"));
        leader.awaitOutput("this peer is the leader");
        ChildProcess a = fleet.node("a");
        fleet.node("b");
        fleet.awaitNodes("a ready", "b ready");
        assertThat(fleet.orders("a", "ceiling")).isEqualTo("20");
        ChildProcess next = fleet.peer(1, table);
        fleet.await(
                "a node at each peer",
                status -> status.nodes().stream()
                                .filter(node -> node.state().equals("ready"))
                                .map(FleetStatus.OfNode::peer)
                                .distinct()
                                .count()
                        == 2);

        ChildProcess command = fleet.start(JavaCommand.safca(
                "fleet",
                "set",
                "orders:ceiling=30",
                "--canary-node=a",
                "--canary-for=8s",
                "--canary-tolerance=100000",
                "--peer=" + String.join(",", fleet.urls),
                "--password-file=" + fleet.operatorsPassword));
        a.awaitOutput("ceiling 20 -> 30");
        leader.kill();

        assertThat(command.awaitExit()).isOne();
        assertThat(command.err()).contains("the peer that watched its canary was lost");
        fleet.awaitNodes("a ready", "b ready");
        assertThat(fleet.orders("a", "ceiling")).isEqualTo("20");

        etcd.kill();
        next.awaitOutput("no longer the leader");
        Waits.until("the kill switch", () -> fleet.run("mode", "off").out().matches("(?s).*a +changed\\nb +changed.*"));
        a.awaitOutput("mode manage -> off");
        assertThat(fleet.run("set", "orders:ceiling=9").err()).contains("has lost the fleet's table");
    }

    @Test
    void theNextLeaderFinishesAnActionAndTheDeposedOneRunsNoMoreOfIt() throws Exception {
        Path file = Files.writeString(folder.resolve("supervise.yaml"), """
                version: 1
                nodes: {min: 1, max: 1}
                probes: {local: 'http://{host}:1/', pool: orders}
                timing: {round: 1s, persist: 1, settle: 10m}
                commands:
                  add:
                    run:
                      - [sh, -c, 'echo first $SAFCA_TERM >> calls']
                      - [sh, -c, 'echo second $SAFCA_TERM >> calls; while [ ! -e go ] && [ -e calls ]; do sleep 0.1; done']
                      - [sh, -c, 'echo third $SAFCA_TERM >> calls']
                """);
        Path calls = Files.createFile(folder.resolve("calls"));
        ChildProcess deposed = fleet.peer(0, table, "--supervise=" + file, "--act");
        Waits.until("the second program", () -> Files.readString(calls).contains("second"));
        String first = deposed.awaitOutput("the leader, in term (\\d+)");
        deposed.signal("STOP");

        ChildProcess next = fleet.peer(1, table, "--supervise=" + file, "--act");
        String second = next.awaitOutput("the leader, in term (\\d+)");
        Waits.until("the second program again", () -> Files.readString(calls).contains("second " + second));
        Files.createFile(folder.resolve("go"));
        next.awaitOutput("done: add");
        deposed.signal("CONT");
        deposed.awaitOutput("add is left to the next leader");

        assertThat(Long.parseLong(second)).isGreaterThan(Long.parseLong(first));
        assertThat(Files.readAllLines(calls))
                .containsExactly("first " + first, "second " + first, "second " + second, "third " + second);
    }
}
