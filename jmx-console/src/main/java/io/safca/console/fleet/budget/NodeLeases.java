package io.safca.console.fleet.budget;

import io.safca.console.fleet.Member;
import io.safca.protocol.mbean.FleetMXBean.ClaimData;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What one node may be holding. A lease that was planned may have arrived, so it counts until a later one is confirmed or it has
 * expired; only then can its threads go to another node.
 */
final class NodeLeases {
    /** By pool. */
    final Map<String, LeasedPool> leasedPools = new TreeMap<>();

    /** Oldest first, from the latest that is confirmed. */
    private final Deque<Grant> outstanding = new ArrayDeque<>();

    private Grant planned = Grant.NONE;

    /** It ends at the same instant however often it is sent, so a node that never answers holds nothing for ever. A peer's lasts for {@link #EVER}. */
    record Grant(long serial, Map<String, Integer> threads, long until) {
        static final Grant NONE = new Grant(0, Map.of(), 0);
        static final long EVER = Long.MAX_VALUE;

        Duration left(long now) {
            return Duration.ofNanos(threads.isEmpty() ? 0 : Math.max(0, until - now));
        }
    }

    void plan(Grant grant) {
        if (grant.until != planned.until || !grant.threads.equals(planned.threads)) {
            planned = grant;
            outstanding.add(grant);
        }
    }

    /** Takes over from an earlier leader, under whose grants the node may still be holding {@code reserved} threads. */
    void restore(Grant grant, int reserved) {
        outstanding.add(new Grant(-1, Map.of("", reserved), Grant.EVER));
        plan(grant);
    }

    /** {@link Grant#NONE} for one that is not outstanding. */
    Grant withSerial(long serial) {
        return outstanding.stream()
                .filter(grant -> grant.serial == serial)
                .findFirst()
                .orElse(Grant.NONE);
    }

    /** What to send. */
    Grant planned() {
        return planned;
    }

    /** An answer confirms the grant that was {@code asked} in its own request, and no later one. */
    void answered(Member node, Grant asked, List<ClaimData> claims, long at) {
        while (outstanding.contains(asked) && !outstanding.getFirst().equals(asked)) {
            outstanding.remove();
        }
        Map<String, Integer> confirmed = asked.until > at ? asked.threads : Map.of();
        Map<String, LeasedPool> before = new HashMap<>(leasedPools);
        leasedPools.clear();
        for (ClaimData claim : claims) {
            LeasedPool pool =
                    Objects.requireNonNullElseGet(before.get(claim.pool()), () -> new LeasedPool(node, claim, at));
            pool.hear(claim, confirmed.getOrDefault(claim.pool(), 0), at);
            leasedPools.put(claim.pool(), pool);
        }
    }

    int reserved(long now) {
        outstanding.removeIf(grant -> grant.until <= now);
        return outstanding.stream()
                .mapToInt(grant -> grant.threads.values().stream()
                        .mapToInt(Integer::intValue)
                        .sum())
                .max()
                .orElse(0);
    }
}
