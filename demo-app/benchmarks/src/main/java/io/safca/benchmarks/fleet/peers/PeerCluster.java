package io.safca.benchmarks.fleet.peers;

import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.console.connection.Login;
import io.safca.console.fleet.peer.RemotePeer;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Etcd;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** An etcd of three members on loopback, and peers that come and go. */
final class PeerCluster {
    private final ProcessGroup processes;
    private final List<String> members = new ArrayList<>();

    /** The oldest first, which is the leader. */
    private final Map<URI, ChildProcess> peers = new LinkedHashMap<>();

    PeerCluster(ProcessGroup processes) throws IOException {
        this.processes = processes;
        Map<String, String> cluster = new TreeMap<>();
        for (String name : List.of("a", "b", "c")) {
            cluster.put(name, "http://127.0.0.1:" + Ports.free());
        }
        for (String name : cluster.keySet()) {
            members.add("http://127.0.0.1:" + Ports.free());
            processes.start(Etcd.member(name, members.get(members.size() - 1), cluster, processes.folder()));
        }
    }

    /** With the JVM's own defaults, as the {@code safca} script starts it, but for a limit on its heap. */
    URI add() throws IOException {
        ChildProcess peer = processes.start(JavaCommand.on(
                JavaCommand.THIS_JDK,
                List.of(
                        "-Xmx1g",
                        "-jar",
                        Project.CONSOLE_JAR.toString(),
                        "fleet",
                        "serve",
                        "--port=" + Ports.free(),
                        "--etcd=" + String.join(",", members),
                        "--password-file=" + processes.passwordFile())));
        URI url = URI.create(peer.awaitOutput("This peer is at (\\S+)\\. "));
        Waits.until(
                "its place in the election", () -> client(url).status().peers().contains(url));
        peers.put(url, peer);
        return url;
    }

    List<URI> urls() {
        return List.copyOf(peers.keySet());
    }

    /** The last peer, which is not the leader unless it is alone. */
    RemotePeer client() {
        return client(urls().get(peers.size() - 1));
    }

    private RemotePeer client(URI url) {
        return new RemotePeer(
                List.of(url), () -> Login.read("safca", processes.passwordFile()), Duration.ofSeconds(30));
    }

    /** It no longer counts as one of the peers. */
    ChildProcess takeLeader() {
        return Objects.requireNonNull(peers.remove(client().status().peers().get(0)));
    }

    /** Each peer's share of a core over that time, in percent. */
    double[] cpuOver(Duration time) throws InterruptedException {
        List<Duration> before = cpu();
        Thread.sleep(time.toMillis());
        List<Duration> after = cpu();
        return IntStream.range(0, before.size())
                .mapToDouble(i -> 100.0 * after.get(i).minus(before.get(i)).toNanos() / time.toNanos())
                .toArray();
    }

    private List<Duration> cpu() {
        return peers.values().stream()
                .map(peer -> peer.process().info().totalCpuDuration().orElseThrow())
                .toList();
    }
}
