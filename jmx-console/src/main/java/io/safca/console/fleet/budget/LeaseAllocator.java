package io.safca.console.fleet.budget;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.budget.FairShares.Need;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides each round's leases and turn from the nodes' claims: claims in, grants out, with the time given to it. The budget is
 * split fairly between nodes, and a node's share between its pools. A share grows only by threads that no other node can still
 * be holding.
 */
final class LeaseAllocator {
    /** A few threads are always on their way from one node to another. */
    private static final double IN_PLACE = 0.95;

    private final int limit;
    private final boolean explores;
    private final @Nullable Duration lease;
    private final Consumer<String> news;
    private final Map<Member, NodeLeases> byNode = new LinkedHashMap<>();
    private final BudgetSearch search = new BudgetSearch();
    private final ExplorationTurns turns;
    private @Nullable ThroughputWindow window;
    private int budget;
    private long serial;

    /** Whether the round before found every lease as planned, so that tasks from before it have had time to end. */
    private boolean wasSteady;

    /** {@code limit} is the budget or, if it {@code explores}, the most that the budget may be. With no {@code lease}, grants do not expire. Turns and grants are numbered from above {@code lastNumber}. */
    LeaseAllocator(int limit, boolean explores, @Nullable Duration lease, long lastNumber, Consumer<String> news) {
        this.limit = limit;
        this.explores = explores;
        this.lease = lease;
        this.turns = new ExplorationTurns(lastNumber);
        this.serial = lastNumber;
        this.news = news;
    }

    NodeLeases leasesOf(Member node) {
        return byNode.computeIfAbsent(node, unused -> new NodeLeases());
    }

    /** Of every node that may be holding threads. To remove one gives its threads to the others. */
    Map<Member, NodeLeases> byNode() {
        return byNode;
    }

    ExplorationTurns turns() {
        return turns;
    }

    int budget() {
        return budget;
    }

    boolean exploring() {
        return search.exploring();
    }

    /** {@code present} are the nodes that answer, in a steady order. */
    void plan(List<Member> present, long now) {
        serial++;
        Set<Member> answering = Set.copyOf(present);
        byNode.entrySet()
                .removeIf(each ->
                        !answering.contains(each.getKey()) && each.getValue().reserved(now) == 0);
        List<NodeLeases> open = present.stream().map(this::leasesOf).toList();
        List<LeasedPool> leasedPools =
                open.stream().flatMap(leases -> leasable(leases).stream()).toList();
        Need all = sum(leasedPools);
        if (explores) {
            explore(leasedPools, all, now);
        }
        turns.advance(leasedPools, !search.exploring(), now);
        budget = Math.min(limit, explores ? Math.min(search.budget(), all.most()) : limit);
        int free = budget
                - byNode.values().stream()
                        .mapToInt(leases -> leases.reserved(now))
                        .sum();
        int available =
                free + open.stream().mapToInt(leases -> leases.reserved(now)).sum();
        int[] shares = FairShares.split(
                available, open.stream().map(leases -> sum(leasable(leases))).toList());
        for (int i = 0; i < shares.length; i++) {
            NodeLeases leases = open.get(i);
            int held = leases.reserved(now);
            int granted = assign(leases, Math.min(shares[i], held + Math.max(0, free)), now);
            free -= Math.max(0, granted - held);
        }
    }

    private int assign(NodeLeases leases, int share, long now) {
        List<LeasedPool> pools = leasable(leases);
        int[] threads =
                FairShares.split(share, pools.stream().map(LeasedPool::need).toList());
        Map<String, Integer> planned = new TreeMap<>();
        for (int i = 0; i < threads.length; i++) {
            planned.put(pools.get(i).claim.pool(), threads[i]);
        }
        leases.plan(
                new NodeLeases.Grant(serial, planned, lease == null ? NodeLeases.Grant.EVER : now + lease.toNanos()));
        return IntStream.of(threads).sum();
    }

    private void explore(List<LeasedPool> leasedPools, Need all, long now) {
        boolean loaded = leasedPools.stream().anyMatch(LeasedPool::waits);
        if (!loaded) {
            search.loadEnded();
        } else if (turns.holder() == null) {
            search.beginIfDue(now);
        }
        int leased = leasedPools.stream().mapToInt(each -> each.lease).sum();
        int busy = leasedPools.stream().mapToInt(each -> each.claim.busy()).sum();
        int wanted = Math.max(all.least(), Math.min(budget, all.most()));
        boolean steady = leased <= wanted && leased >= IN_PLACE * wanted && busy <= leased + leasedPools.size();
        if (!search.exploring()) {
            window = null;
        } else if (window == null || !window.covers(leasedPools)) {
            window = steady && wasSteady ? new ThroughputWindow(leasedPools, now) : null;
        }
        wasSteady = steady;
        OptionalDouble throughput =
                window == null ? OptionalDouble.empty() : window.throughput(busy, search.step(), now);
        if (throughput.isPresent()) {
            int most = Math.max(all.least(), Math.min(limit, all.most()));
            BudgetSearch.Measurement found = search.measured(busy, throughput.getAsDouble(), all.least(), most, now);
            window = null;
            wasSteady = false;
            if (found != null) {
                news.accept("the budget is " + found.threads() + " threads, on which the fleet finished "
                        + Math.round(found.throughput()) + " tasks a second");
            }
        }
    }

    private static List<LeasedPool> leasable(NodeLeases leases) {
        return leases.leasedPools.values().stream()
                .filter(each -> each.claim.watchedBecause().isEmpty())
                .toList();
    }

    private static Need sum(List<LeasedPool> leasedPools) {
        return leasedPools.stream().map(LeasedPool::need).reduce(Need.NONE, Need::plus);
    }
}
