package io.safca.console.cli.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.InProcess;
import io.safca.console.application.CrowdedApplication;
import io.safca.console.application.DrainingApplication;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One peer with a state folder, and real agents that join it. */
@Tag("slow")
class SinglePeerIT {
    @TempDir
    Path folder;

    private JoinedFleet fleet;
    private String state;

    @BeforeEach
    void prepare() throws IOException {
        fleet = new JoinedFleet(folder, 1);
        state = "--state=" + folder.resolve("state");
    }

    @AfterEach
    void stop() throws IOException {
        fleet.close();
    }

    @Test
    void settingsOutliveThePeerAndReachTheNodesThatComeLater() throws Exception {
        ChildProcess early = fleet.node("a;zone=east");
        early.awaitOutput("No peer has this node.*Connection refused");
        ChildProcess peer = fleet.peer(0, state);
        fleet.awaitNodes("a ready");

        assertThat(fleet.done("set", "orders:size=2x", "--why=the sale"))
                .contains("orders: size 4 -> 8", "Revision 1 is in force");
        assertThat(fleet.done("set", "orders:size=2x")).contains("Revision 2");
        assertThat(fleet.orders("a", "standingLoan")).isEqualTo("4");
        fleet.done("set", "orders:ceiling=20", "--label=zone=west");
        assertThat(fleet.run("set", "ordres:ceiling=9").err()).contains("no pool matches \"ordres\" on any node");
        assertThat(fleet.run("set", "orders:ceilnig=9").exit()).isOne();

        peer.kill();
        fleet.peer(0, state);
        ChildProcess late = fleet.node("b;zone=west");
        late.awaitOutput("Joined the peer");
        fleet.awaitNodes("a ready", "b ready");
        assertThat(List.of(
                        fleet.orders("b", "standingLoan"), fleet.orders("b", "ceiling"), fleet.orders("a", "ceiling")))
                .containsExactly("4", "20", "32");
        Waits.until("both in the view", () -> fleet.run("pools").out().matches("(?s).*orders [^\\n]* 2\\n.*"));

        assertThat(fleet.done("undo")).contains("Revision 4 has undone revision 3");
        assertThat(fleet.orders("b", "ceiling")).isEqualTo("32");
        assertThat(fleet.done("history")).contains(System.getProperty("user.name"), "the sale", "revision 4 undid it");

        fleet.done("mode", "off");
        late.kill();
        fleet.awaitNodes("a ready");
        fleet.node("b").awaitOutput("Joined the peer");
        assertThat(fleet.done("mode")).containsPattern("a +off\\nb +off");
    }

    @Test
    void oneRefusalStopsAChangeAndALaterNodesRefusalShowsAsDrift() throws Exception {
        Path modest = Files.writeString(
                folder.resolve("modest.yaml"), "constraints: [{name: modest, require: 'pool.ceiling <= 50'}]");
        fleet.peer(0, state);
        fleet.node("a");
        fleet.awaitNodes("a ready");
        fleet.done("set", "orders:ceiling=60");

        fleet.node("b", "config=" + modest);
        assertThat(fleet.awaitNodes("a ready", "b drift").nodes().get(1).notes().toString())
                .contains("modest");
        Outcome refused = fleet.run("set", "orders:ceiling=70");
        assertThat(refused.err()).contains("the change is on no node, because b refused it");
        assertThat(fleet.orders("a", "ceiling")).isEqualTo("60");

        fleet.done("set", "orders:ceiling=40");
        fleet.awaitNodes("a ready", "b ready");
        fleet.at("a", "set", "orders:ceiling=10");
        assertThat(fleet.done("status")).contains("orders: ceiling is 10 here, and 40 in the fleet");
    }

    @Test
    void aNodeSpeaksOnlyForItself() throws Exception {
        fleet.peer(0, state);
        fleet.node("a");
        fleet.awaitNodes("a ready");

        fleet.node("a").awaitOutput("another node that answers has the name a");
        String wrong =
                Project.agent("jmx-delay=1ms,join=" + fleet.urls.get(0) + ",password-file=" + fleet.operatorsPassword);
        fleet.start(JavaCommand.program(CrowdedApplication.class, wrong)).awaitOutput("it refused the password");
        for (List<String> command : List.of(
                List.of("fleet", "mode", "off", "--peer=" + fleet.urls.get(0)),
                List.of("mode", fleet.urls.get(0) + "/nodes/a/jolokia", "off"))) {
            Outcome asNode =
                    InProcess.run(Stream.concat(command.stream(), Stream.of("--password-file=" + fleet.nodesPassword))
                            .toArray(String[]::new));
            assertThat(asNode.err()).contains("refused the password");
        }
        assertThat(fleet.done("mode")).containsPattern("a +manage");
    }

    @Test
    void aCanaryDecidesForTheRest() throws Exception {
        fleet.peer(0, state);
        fleet.node("a");
        fleet.node("b");
        fleet.awaitNodes("a ready", "b ready");

        Outcome bad = fleet.run("set", "orders:size=12", "--canary-node=b", "--canary-for=5s");
        assertThat(bad.err()).contains("orders got worse on the canary b");
        fleet.awaitOrders("b", "standingLoan", "0");
        assertThat(fleet.at("a", "events").out()).doesNotContain("size");

        fleet.done("set", "orders:ceiling=9", "--canary-node=a", "--canary-for=1s", "--canary-tolerance=100000");
        assertThat(fleet.orders("b", "ceiling")).isEqualTo("9");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It pauses a process")
    void aSilentNodeKeepsItsShareUntilItIsKnownToBeGone() throws Exception {
        ChildProcess peer = fleet.peer(0, state);
        int port = Ports.free();
        fleet.node("a", "port=" + port);
        ChildProcess paused = fleet.node("b");
        ChildProcess killed = fleet.node("c");
        fleet.awaitNodes("a ready", "b ready", "c ready");
        fleet.done("budget", "orders", "--threads=6");
        awaitShares(Map.of("a", 2, "b", 2, "c", 2));

        paused.signal("STOP");
        fleet.await(
                "b missing",
                status -> status.shares().get("orders").nodes().get("b").missing());
        killed.kill();
        awaitShares(Map.of("a", 4, "b", 2));
        fleet.await("b forgotten", status -> fleet.run("forget", "b").exit() == 0);
        awaitShares(Map.of("a", 6));
        assertThat(fleet.run("forget", "a").err()).contains("a answers");

        URL metrics = URI.create("http://127.0.0.1:" + port + "/metrics").toURL();
        Waits.until("the share", () -> scrape(metrics).contains("safca_fleet_share_threads{budget=\"orders\"} 6"));
        peer.kill();
        Waits.until("cut off", () -> scrape(metrics).contains("safca_fleet_cut_off 1"));
        assertThat(scrape(metrics)).contains("safca_fleet_share_threads{budget=\"orders\"} 6");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows runs no shutdown hook when a process is ended")
    void aNodeStaysWithItsShareThoughItsStderrIsBlockedAndItDrains() throws Exception {
        ChildProcess peer = fleet.peer(0, state);
        String agent = Project.agent(
                "join=" + fleet.urls.get(0) + ",labels=name=a,include=orders,password-file=" + fleet.nodesPassword);
        ChildProcess draining = fleet.start(JavaCommand.program(DrainingApplication.class, "-Xmx128m", agent));
        fleet.start(JavaCommand.program(
                        CrowdedApplication.class, "--limit-modules=java.base,java.instrument,java.management", agent))
                .awaitOutput("It joins no peer: this JVM needs --add-modules");
        fleet.awaitNodes("a ready");
        fleet.done("set", "orders:ceiling=20");
        fleet.done("budget", "orders", "--threads=6");
        Waits.until("the share", () -> fleet.at("a", "explain", "orders").out().contains("leased it 6 threads"));

        draining.process().toHandle().destroy();
        draining.awaitOutput("draining");
        peer.kill();
        fleet.peer(0, "--state=" + folder.resolve("another"));

        assertThat(fleet.awaitNodes("a drift").nodes().get(0).notes())
                .containsExactly(
                        "it has settings that this table lacks, until the next revision",
                        "it has a share of orders that this table lacks, until that budget is set again");
    }

    private static String scrape(URL metrics) throws IOException {
        try (InputStream in = metrics.openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private void awaitShares(Map<String, Integer> threads) {
        fleet.await(
                threads.toString(),
                status -> status.shares().containsKey("orders")
                        && status.shares().get("orders").nodes().entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        node -> node.getValue().reserved()))
                                .equals(threads));
    }
}
