package io.safca.console.fleet.cluster;

import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Broadcast;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.protocol.mbean.ManagerMXBean;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Asks a fleet's members for their snapshots, again and again. One thread at a time uses it.
 *
 * <p>A member may itself be a fleet. Each node that it passes on names the fleets that it came through, and one that has been
 * here before is dropped: so in a cycle of fleets nothing goes round, and a node that leaves is forgotten.
 */
public final class SnapshotPoller {

    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)https?://(localhost|127(\\.\\d+){3}|\\[::1])([:/]\\S*)?");

    /** Several times what a node's snapshot costs. Asked more often, the answers queue up here and pass for slow nodes. */
    private static final Duration PACE_PER_NODE = Duration.ofMillis(4);

    private static final Duration LEAST_WAIT = Duration.ofMillis(250);

    private final String id = UUID.randomUUID().toString();
    private final Broadcast<SnapshotAnswer> watch;
    private final Duration firstWait;
    private final Consumer<String> news;

    /** What each member stood for at the last refresh. */
    private Map<Member, List<Node>> listed = Map.of();

    private List<Node> formerNodes = List.of();
    private long askedAt = System.nanoTime();

    /** The listener hears, on any thread, of each node that is suspected or cleared. */
    public SnapshotPoller(Fleet fleet, Consumer<String> news) {
        this.watch = fleet.watch(JolokiaRequest.manager(ManagerMXBean::snapshot), SnapshotAnswer::read);
        this.firstWait = fleet.timeouts().answer();
        this.news = news;
        fleet.onNews(news);
    }

    /** Waits for every node that is not suspected. */
    public Cluster refresh() {
        return ask(firstWait);
    }

    /**
     * For a caller that comes back at each interval, which a large fleet stretches. It waits a few times as long as a typical
     * node takes, and half the interval at most. A node that takes longer shows its answer at the next refresh.
     */
    public Cluster refreshEvery(Duration interval) {
        Duration pace = PACE_PER_NODE.multipliedBy(formerNodes.size());
        try {
            TimeUnit.NANOSECONDS.sleep(askedAt + pace.toNanos() - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Duration half = Collections.max(List.of(interval, pace)).dividedBy(2);
        Duration enough =
                Collections.max(List.of(LEAST_WAIT, watch.typicalRoundTrip().multipliedBy(3)));
        return ask(Collections.min(List.of(half, enough)));
    }

    private Cluster ask(Duration longestWait) {
        askedAt = System.nanoTime();
        Map<Member, List<Node>> now = new LinkedHashMap<>();
        watch.refresh(longestWait).forEach(reply -> now.put(reply.member(), nodesOf(reply)));
        listed = now;
        List<Node> nodes =
                NodeDeduplication.of(now.values().stream().flatMap(List::stream).toList(), formerNodes);
        tellOfNestedNodes(nodes);
        formerNodes = nodes;
        return new Cluster(id, nodes);
    }

    private List<Node> nodesOf(NodeReply<SnapshotAnswer> reply) {
        Member member = reply.member();
        String address = member.target().toString();
        SnapshotAnswer answer = reply.answer().orElse(null);
        if (answer instanceof NodeSnapshot own) {
            // A node that has joined speaks only for itself, so it cannot take another's place by giving that one's
            // run.
            String run = member.joinedFrom() == null ? own.run() : member.name() + " " + own.run();
            return List.of(new Node(member.name(), member.zone(), address, run, List.of(), own, ""));
        }
        if (answer instanceof SnapshotAnswer.OfFleet fleet && member.joinedFrom() == null) {
            return fleet.nodes().stream()
                    .filter(node -> !node.via().contains(id))
                    .map(node -> seenFromHere(node, member))
                    .toList();
        }
        String why = answer == null ? reply.why() : "it answers for other nodes";
        List<Node> before = listed.getOrDefault(member, List.of());
        if (before.isEmpty()) {
            return List.of(new Node(member.name(), member.zone(), address, "", List.of(), null, why));
        }
        return before.stream()
                .map(node -> node.missingBecause(
                        node.via().isEmpty() ? why : "its fleet " + member.name() + " is missing: " + why))
                .toList();
    }

    private static Node seenFromHere(Node node, Member fleet) {
        URI url = fleet.target().url();
        boolean elsewhere = LOOPBACK.matcher(node.address()).matches()
                && !LOOPBACK.matcher(url.toString()).matches();
        return node.listedAs(
                node.name(),
                node.zone().equals(Member.NO_ZONE) ? fleet.zone() : node.zone(),
                elsewhere ? node.address() + " on " + url.getHost() : node.address());
    }

    /** The failure detector here speaks only of members. */
    private void tellOfNestedNodes(List<Node> nodes) {
        Map<String, Boolean> wasMissing = formerNodes.stream().collect(Collectors.toMap(Node::name, Node::missing));
        for (Node node : nodes) {
            if (!node.via().isEmpty() && node.missing() != wasMissing.getOrDefault(node.name(), false)) {
                news.accept(node.name()
                        + (node.missing() ? " is suspected: " + node.problem() : " is cleared: it answers again"));
            }
        }
    }
}
