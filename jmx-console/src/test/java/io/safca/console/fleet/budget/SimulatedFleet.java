package io.safca.console.fleet.budget;

import io.safca.console.fleet.Member;
import io.safca.protocol.mbean.FleetMXBean.ClaimData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Nodes on one database, as a fluid, with a round each second. A pool runs as many tasks as it is offered, or as its lease allows. */
final class SimulatedFleet {
    static final long SECOND = 1_000_000_000;
    static final int LEASE_SECONDS = 10;

    final List<Node> nodes = new ArrayList<>();
    final LeaseAllocator allocator;
    long now;

    /** Tasks a second of one thread, given how many run in all. */
    ToDoubleFunction<Integer> speed = running -> 20;

    private final Random random = new Random(1);

    static final class Node {
        final Member member;

        /** By pool: the threads that its load could keep busy. */
        final Map<String, Integer> demand = new TreeMap<>();

        Map<String, Integer> leases = Map.of();
        long leasedUntil;
        double completed;
        boolean answers = true;
        boolean wantsTurn;
        long turnUsed;

        Node(int number) {
            member = Member.at("http://node" + number);
        }

        int busy(String pool) {
            return Math.min(demand.get(pool), leases.getOrDefault(pool, 32));
        }

        int leased() {
            return leases.values().stream().mapToInt(Integer::intValue).sum();
        }
    }

    SimulatedFleet(int limit, boolean explores, int... demands) {
        allocator = new LeaseAllocator(limit, explores, Duration.ofSeconds(LEASE_SECONDS), 0, news -> {});
        for (int demand : demands) {
            nodes.add(new Node(nodes.size()));
            nodes.get(nodes.size() - 1).demand.put("orders", demand);
        }
    }

    List<Integer> leased() {
        return nodes.stream().map(Node::leased).toList();
    }

    /** Returns the tasks that were finished. */
    double run(int seconds) {
        return IntStream.range(0, seconds).mapToDouble(unused -> round()).sum();
    }

    private double round() {
        for (Node node : nodes) {
            node.leases = now < node.leasedUntil ? node.leases : Map.of();
            NodeLeases.Grant grant = allocator.leasesOf(node.member).planned();
            if (node.answers) {
                renew(node, grant);
            }
        }
        allocator.plan(
                nodes.stream()
                        .filter(node -> node.answers)
                        .map(node -> node.member)
                        .toList(),
                now);
        now += SECOND;
        int running = nodes.stream()
                .mapToInt(node ->
                        node.demand.keySet().stream().mapToInt(node::busy).sum())
                .sum();
        double finished = 0;
        for (Node node : nodes) {
            double done = node.busy("orders") * speed.applyAsDouble(running) * (1 + 0.03 * random.nextGaussian());
            node.completed += done;
            finished += done;
        }
        return finished;
    }

    private void renew(Node node, NodeLeases.Grant grant) {
        List<ClaimData> claims = node.demand.keySet().stream()
                .map(pool -> new ClaimData(
                        pool,
                        1,
                        256,
                        node.busy(pool),
                        node.demand.get(pool) - node.busy(pool),
                        pool.equals("orders") ? (long) node.completed : 0,
                        0,
                        node.wantsTurn,
                        node.turnUsed,
                        ""))
                .toList();
        node.leases = grant.left(now).isZero() ? Map.of() : grant.threads();
        node.leasedUntil = grant.until();
        allocator.leasesOf(node.member).answered(node.member, grant, claims, now);
    }
}
