package io.safca.console.fleet.budget;

import com.google.gson.Gson;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Broadcast;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.protocol.mbean.FleetMXBean.ClaimData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands out one budget, a round at a time. Each request renews a node's leases, and its answer has the claims for the next. */
public final class LeaseBroker {
    private static final Gson GSON = new Gson();

    private final String target;
    private final String holder = UUID.randomUUID().toString();
    private final LeaseAllocator allocator;
    private final Broadcast<Heard> watch;

    /** The answer of each node that was last taken in, since a refresh gives it again while the next is on its way. */
    private final Map<Member, Heard> taken = new HashMap<>();

    private boolean closed;

    private record Heard(NodeLeases.Grant grant, List<ClaimData> claims, long at) {}

    /**
     * One pool after a round, or a node that has none to show.
     *
     * @param lease what it holds now; 0 for none
     */
    public record Row(
            Member node, @Nullable ClaimData claim, int lease, double throughput, boolean hasTurn, String problem) {}

    /** The budget after a round, and whether the fleet is exploring it. */
    public record Round(int budget, boolean exploring, List<Row> rows) {}

    /** See {@link LeaseAllocator} for {@code limit} and {@code explores}. */
    public LeaseBroker(Fleet fleet, String target, int limit, boolean explores, Duration lease, Consumer<String> news) {
        this.target = target;
        this.allocator = new LeaseAllocator(limit, explores, lease, System.currentTimeMillis(), news);
        this.watch = fleet.watch(this::renewal);
    }

    /** Once it has been closed, it asks no node. */
    public synchronized Round round(Duration longestWait) {
        List<NodeReply<Heard>> replies = closed ? List.of() : watch.refresh(longestWait);
        List<Member> present = new ArrayList<>();
        for (NodeReply<Heard> reply : replies) {
            Member node = reply.member();
            reply.answer().ifPresent(heard -> {
                present.add(node);
                if (!heard.equals(taken.put(node, heard))) {
                    allocator.leasesOf(node).answered(node, heard.grant, heard.claims, heard.at);
                }
            });
        }
        taken.keySet().retainAll(Set.copyOf(present));
        allocator.plan(present, System.nanoTime());
        return new Round(
                allocator.budget(),
                allocator.exploring(),
                replies.stream().flatMap(this::rows).toList());
    }

    /** Ends the leases now, where the nodes answer. */
    public synchronized void close() {
        if (!closed) {
            closed = true;
            watch.endWith(request(Map.of(), "", Duration.ZERO));
        }
    }

    private Broadcast.Question<Heard> renewal(Member node) {
        NodeLeases.Grant grant = allocator.leasesOf(node).planned();
        LeasedPool explorer = allocator.turns().holder();
        String turnOf = explorer != null && explorer.node.equals(node) ? explorer.claim.pool() : "";
        return new Broadcast.Question<>(
                request(grant.threads(), turnOf, grant.left(System.nanoTime())),
                json -> new Heard(grant, List.of(GSON.fromJson(json, ClaimData[].class)), System.nanoTime()));
    }

    private JolokiaRequest request(Map<String, Integer> threads, String turnOf, Duration lasting) {
        String grants = threads.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining(";"));
        return JolokiaRequest.fleet(node ->
                node.lease(target, holder, grants, turnOf, allocator.turns().number(), lasting.toMillis()));
    }

    private Stream<Row> rows(NodeReply<Heard> reply) {
        Member node = reply.member();
        if (reply.answer().map(heard -> heard.claims.isEmpty()).orElse(true)) {
            String why = reply instanceof NodeReply.Answered
                    ? "it has no such pool or domain"
                    : reply instanceof NodeReply.Refused<Heard> refused
                            ? "refused: " + (refused.notFound() ? Fleet.NO_MBEAN : reply.why())
                            : "missing: " + reply.why();
            return Stream.of(new Row(node, null, 0, 0, false, why));
        }
        return allocator.leasesOf(node).leasedPools.values().stream()
                .map(each -> new Row(
                        node,
                        each.claim,
                        each.lease,
                        each.throughput(),
                        each.equals(allocator.turns().holder()),
                        note(each.claim)));
    }

    private static String note(ClaimData claim) {
        if (!claim.watchedBecause().isEmpty()) {
            return "not limited, because " + claim.watchedBecause();
        }
        return claim.least() > 1 ? "it cannot go below " + claim.least() + " threads" : "";
    }
}
