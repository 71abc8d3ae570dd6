package io.safca.console.cli.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.application.CrowdedApplication;
import io.safca.console.fleet.peer.FleetStatus;
import io.safca.console.fleet.revision.History;
import io.safca.console.fleet.revision.Revision;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Peers and the nodes that join them, each in a JVM of its own on loopback. */
final class JoinedFleet implements AutoCloseable {
    final Path folder;
    final Path nodesPassword;
    final Path operatorsPassword;
    final List<String> urls = new ArrayList<>();

    private final List<ChildProcess> processes = new ArrayList<>();

    JoinedFleet(Path folder, int peers) throws IOException {
        this.folder = folder;
        nodesPassword = Files.writeString(folder.resolve("nodes.password"), "for nodes");
        operatorsPassword = Files.writeString(folder.resolve("operators.password"), "for operators");
        for (int i = 0; i < peers; i++) {
            urls.add("http://127.0.0.1:" + Ports.free());
        }
    }

    ChildProcess start(ProcessBuilder command) throws IOException {
        ChildProcess process = ChildProcess.start(command);
        processes.add(process);
        return process;
    }

    ChildProcess peer(int number, String... options) throws IOException {
        ProcessBuilder command = JavaCommand.safca(
                "fleet",
                "serve",
                "--port=" + URI.create(urls.get(number)).getPort(),
                "--password-file=" + nodesPassword,
                "--serve-password-file=" + operatorsPassword);
        ChildProcess peer = start(JavaCommand.append(command, options));
        peer.awaitOutput("This peer is at");
        return peer;
    }

    /** Its pool {@code orders} has four threads, and more work than they can do. */
    ChildProcess node(String name, String... options) throws IOException {
        String agent = Project.agent(Stream.concat(
                        Stream.of(
                                "policy=manual",
                                "jmx-delay=1ms",
                                "join=" + String.join(";", urls),
                                "password-file=" + nodesPassword,
                                "labels=name=" + name),
                        Stream.of(options))
                .collect(Collectors.joining(",")));
        ChildProcess node = start(JavaCommand.program(CrowdedApplication.class, "-Xmx128m", agent));
        node.awaitOutput("(?m)^ready");
        return node;
    }

    Outcome run(String command, String... arguments) {
        return InProcess.run(Stream.concat(
                        Stream.of(
                                "fleet",
                                command,
                                "--peer=" + String.join(",", urls),
                                "--password-file=" + operatorsPassword),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** It fails the test unless the command succeeds. */
    String done(String command, String... arguments) {
        Outcome outcome = run(command, arguments);
        assertThat(outcome.exit()).as(outcome.toString()).isZero();
        return outcome.out();
    }

    /** Null while no peer answers. */
    @Nullable
    FleetStatus status() {
        Outcome outcome = run("status", "--json");
        return outcome.exit() == 0 ? new Gson().fromJson(outcome.out(), FleetStatus.class) : null;
    }

    FleetStatus await(String what, Predicate<FleetStatus> reached) {
        return Waits.await()
                .alias(what)
                .pollInterval(Duration.ofMillis(200))
                .until(this::status, status -> status != null && reached.test(status));
    }

    /** Each is a name and a state, such as {@code a ready}. */
    FleetStatus awaitNodes(String... states) {
        return await(
                List.of(states).toString(),
                status -> status.nodes().stream()
                        .map(node -> node.name() + " " + node.state())
                        .toList()
                        .equals(List.of(states)));
    }

    History history() {
        return new History(0, List.of(new Gson().fromJson(done("history", "--json"), Revision[].class)));
    }

    /** A command of one JVM, at a node that is reached through a peer. */
    Outcome at(String node, String command, String... arguments) {
        FleetStatus status = await("a peer", any -> true);
        return InProcess.run(Stream.concat(
                        Stream.of(
                                command,
                                status.peers().get(0) + "/nodes/" + node + "/jolokia",
                                "--password-file=" + operatorsPassword),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** A key of {@code orders}, as {@code safca pools --json} has it; empty while the node is not reached. */
    String orders(String node, String key) {
        Outcome pools = at(node, "pools", "--json");
        return pools.exit() != 0
                ? ""
                : JsonParser.parseString(pools.out()).getAsJsonArray().asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .filter(pool -> pool.get("name").getAsString().equals("orders"))
                        .map(pool -> pool.get(key).getAsString())
                        .findFirst()
                        .orElse("");
    }

    void awaitOrders(String node, String key, String value) {
        Waits.await()
                .alias(node + " " + key)
                .pollInterval(Duration.ofMillis(200))
                .until(() -> orders(node, key), value::equals);
    }

    @Override
    public void close() throws IOException {
        for (ChildProcess process : processes) {
            process.close();
        }
    }
}
