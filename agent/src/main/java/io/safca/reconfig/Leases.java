package io.safca.reconfig;

import io.safca.model.Lease;
import io.safca.model.Lease.Exploring;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.fleet.Shares;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The leases that fleets' budgets have given this JVM's pools. They are kept in memory alone and need no change lock, since they only
 * limit what a policy does. A console's end by themselves. The peers' shares last until others come, so that a node which is cut off keeps its own.
 */
public final class Leases {
    private static final long LONGEST = 600 * Nanos.SECOND;
    private static final int MOST_BUDGETS = 100;

    /** By the name of the budget. Replaced whole, under this, so that the loop reads it with no lock. */
    private volatile Map<String, Grant> grants = Map.of();

    private final Map<Pool, Exploring> exploring = new ConcurrentHashMap<>();

    private volatile Shares shares = Shares.NONE;

    private record Grant(String holder, long until, Map<String, Lease> byPool) {}

    /**
     * Replaces the leases of one budget.
     *
     * @param holder tells consoles apart. While one's leases last, another's are refused, or both would hand out the budget.
     * @param nanos how long they last; 0 ends them
     */
    public synchronized void grant(
            String budget, String holder, Map<String, Integer> threads, String turnOf, long turn, long nanos) {
        if (nanos < 0 || nanos > LONGEST) {
            throw new IllegalArgumentException("a lease may last " + Text.duration(LONGEST) + " at most");
        }
        long now = Nanos.now();
        Map<String, Grant> next = new HashMap<>(grants);
        next.values().removeIf(grant -> grant.until <= now);
        Grant last = next.remove(budget);
        if (last != null && !last.holder.equals(holder)) {
            throw new IllegalArgumentException("another console hands out the budget of " + Text.quote(budget)
                    + ", and its lease lasts for " + Text.duration(last.until - now) + " more");
        }
        if (next.size() >= MOST_BUDGETS) {
            throw new IllegalArgumentException("this JVM has leases of " + MOST_BUDGETS + " budgets already");
        }
        Map<String, Lease> byPool = new HashMap<>();
        threads.forEach((pool, most) -> byPool.put(pool, new Lease(most, pool.equals(turnOf) ? turn : 0, now + nanos)));
        next.put(budget, new Grant(holder, now + nanos, byPool));
        grants = next;
    }

    /** Replaces the shares of all the peers' budgets, unless those in force are later. */
    public synchronized void share(Shares next) {
        if (next.version() > shares.version()) {
            shares = next;
        }
    }

    public Shares shares() {
        return shares;
    }

    /** What all its leases allow the pool; null if it has none. */
    public @Nullable Lease of(Pool pool, long now) {
        Lease all = null;
        for (Grant grant : grants.values()) {
            Lease lease = grant.until > now ? grant.byPool.get(pool.name().toString()) : null;
            if (lease != null) {
                all = all == null ? lease : all.and(lease);
            }
        }
        for (Shares.Share share : shares.budgets().values()) {
            String name = pool.name().toString();
            Integer threads = share.threads().get(name);
            if (threads != null) {
                Lease lease =
                        new Lease(Math.max(1, threads), name.equals(share.turnOf()) ? share.turn() : 0, Nanos.NEVER);
                all = all == null ? lease : all.and(lease);
            }
        }
        return all;
    }

    /** A line for each lease in force. */
    public List<String> describe() {
        long now = Nanos.now();
        List<String> lines = new ArrayList<>();
        grants.forEach((budget, grant) -> grant.byPool.forEach((pool, lease) -> {
            if (grant.until > now) {
                lines.add(pool + ": " + Text.count(lease.threads(), "thread") + " of budget " + budget
                        + (lease.turn() == 0 ? "" : ", and the turn") + ", for " + Text.duration(grant.until - now));
            }
        }));
        shares.budgets()
                .forEach((budget, share) -> share.threads()
                        .forEach((pool, threads) -> lines.add(pool + ": " + Text.count(threads, "thread")
                                + " of budget " + budget + (pool.equals(share.turnOf()) ? ", and the turn" : "")
                                + ", until the peers change that")));
        return lines.stream().sorted().toList();
    }

    /** For the loop. {@link Exploring#NOT} lets go of the pool. */
    public void report(Pool pool, Exploring state) {
        if (state.equals(Exploring.NOT)) {
            exploring.remove(pool);
        } else {
            exploring.put(pool, state);
        }
    }

    public Exploring exploring(Pool pool) {
        return exploring.getOrDefault(pool, Exploring.NOT);
    }
}
