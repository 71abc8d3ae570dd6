package io.safca.console.fleet.budget;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.budget.FairShares.Need;
import io.safca.protocol.mbean.FleetMXBean.ClaimData;

/** One pool of one node, from round to round. */
final class LeasedPool {
    /** No pool is leased more, so that sums stay far from overflow. */
    private static final int MOST = 100_000;

    private static final double HEADROOM = 1.5;
    private static final double AT_ITS_LEASE = 0.8;

    /** A demand falls by this share a round at most, since the count of busy threads is that of an instant. */
    private static final double DECAY = 0.2;

    final Member node;
    ClaimData claim;

    /** When the claim was heard. */
    long heardAt;

    /** The lease that the node is known to hold; 0 for none. */
    int lease;

    /** When its latest turn began. */
    long turnAt = Long.MIN_VALUE;

    private boolean waits;
    private double throughput;
    private double demand;

    LeasedPool(Member node, ClaimData claim, long at) {
        this.node = node;
        this.claim = claim;
        this.heardAt = at;
        this.waits = claim.queued() > 0;
    }

    void hear(ClaimData next, int held, long at) {
        if (at > heardAt) {
            waits = next.queued() > 0 || next.rejected() > claim.rejected();
            throughput = Math.max(0, next.completed() - claim.completed()) * 1e9 / (at - heardAt);
        }
        claim = next;
        heardAt = at;
        lease = held;
        demand = Math.max(HEADROOM * next.busy() + 1, (1 - DECAY) * Math.min(demand, held));
    }

    /** Whether some task found no worker. */
    boolean waits() {
        return waits;
    }

    double throughput() {
        return throughput;
    }

    /** A pool that explores leaves threads unused on purpose. */
    Need need() {
        int least = Math.min(MOST, claim.least());
        int most = Math.max(least, Math.min(MOST, claim.ceiling()));
        boolean hungry = claim.wantsTurn() || (waits && claim.busy() >= AT_ITS_LEASE * lease);
        return new Need(least, hungry ? most : (int) Math.min(most, Math.max(least, Math.ceil(demand))), most);
    }
}
