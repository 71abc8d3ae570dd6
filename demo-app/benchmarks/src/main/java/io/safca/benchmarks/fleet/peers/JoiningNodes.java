package io.safca.benchmarks.fleet.peers;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.http.link.Dialer;
import io.safca.http.link.Frame;
import io.safca.http.link.Joiner;
import io.safca.protocol.fleet.DesiredSettings;
import io.safca.protocol.fleet.Labels;
import io.safca.protocol.fleet.Shares;
import io.safca.protocol.mbean.FleetMXBean;
import io.safca.protocol.state.Standing;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/** Many nodes in this JVM. Each has the agent's own joining code and a socket, and answers as an agent with one pool would. */
final class JoiningNodes implements AutoCloseable {
    private static final Gson GSON = new Gson();

    private final List<Node> nodes = new ArrayList<>();
    private final List<Joiner> joiners = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** @param snapshot a real agent's */
    JoiningNodes(int count, URI peer, String password, String snapshot) {
        for (int i = 0; i < count; i++) {
            Node node = new Node(snapshot);
            Joiner joiner = new Joiner(
                    List.of(peer),
                    new Dialer(Frame.NODE_PATH, () -> password, null, false),
                    Map.of(Labels.NAME, "node-" + i),
                    node,
                    threads);
            nodes.add(node);
            joiners.add(joiner);
            threads.execute(joiner);
        }
    }

    /** How many are at each peer, with those that have none under an empty URL. */
    Map<String, Long> byPeer() {
        return nodes.stream().collect(Collectors.groupingBy(node -> node.peer, Collectors.counting()));
    }

    boolean allHave(String script) {
        return nodes.stream().allMatch(node -> node.script.equals(script));
    }

    /** On the clock of {@link System#nanoTime}. */
    long lastChangedAt() {
        return nodes.stream().mapToLong(node -> node.changedAt).max().orElseThrow();
    }

    boolean allHaveShare(int share) {
        return nodes.stream().allMatch(node -> node.share.threads().getOrDefault("orders", 0) == share);
    }

    @Override
    public void close() {
        joiners.forEach(Joiner::close);
        threads.shutdown();
    }

    private static final class Node implements Joiner.Node {
        private final String snapshot;
        volatile String peer = "";
        volatile String script = "";
        volatile long changedAt;
        volatile Shares.Share share = new Shares.Share(0, Map.of(), "", 0);
        private long version;
        private long sharesVersion;

        Node(String snapshot) {
            this.snapshot = snapshot;
        }

        @Override
        public CompletableFuture<String> answer(String to, String request) {
            JsonObject json = JsonParser.parseString(request).getAsJsonObject();
            String asked =
                    json.get(json.has("operation") ? "operation" : "attribute").getAsString();
            Object value = switch (asked) {
                case "follow" ->
                    follow(GSON.fromJson(json.getAsJsonArray("arguments").get(0).getAsString(), DesiredSettings.class));
                case "share" ->
                    share(GSON.fromJson(json.getAsJsonArray("arguments").get(0).getAsString(), Shares.class));
                case "rehearse" ->
                    new FleetMXBean.RehearsalData(List.of("orders: ceiling 8x -> 100"), List.of("orders"), List.of());
                case "claims" ->
                    new FleetMXBean.ClaimsData(
                            share.serial(),
                            List.of(new FleetMXBean.ClaimData("orders", 1, 100, 1, 0, 0, 0, false, 0, "")));
                case "snapshot" -> snapshot;
                case "Standing" -> follow(DesiredSettings.NONE);
                case "Mode" -> "manage";
                default -> throw new IllegalArgumentException("a simulated node has no " + asked);
            };
            return CompletableFuture.completedFuture(GSON.toJson(Map.of("status", 200, "value", value)));
        }

        private synchronized Standing follow(DesiredSettings desired) {
            if (desired.version() > version) {
                version = desired.version();
                changedAt = System.nanoTime();
                desired.revisions().forEach(entry -> script = entry.script());
            }
            return new Standing(true, peer, version, List.of(), Map.of());
        }

        private synchronized String share(Shares shares) {
            if (shares.version() > sharesVersion) {
                sharesVersion = shares.version();
                share = shares.budgets().getOrDefault("orders", new Shares.Share(0, Map.of(), "", 0));
            }
            return "";
        }

        @Override
        public void joined(URI url) {
            peer = url.toString();
        }

        @Override
        public void left(URI url, String why) {
            peer = "";
        }
    }
}
