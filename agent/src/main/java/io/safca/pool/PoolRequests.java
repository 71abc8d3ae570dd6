package io.safca.pool;

import io.safca.endpoint.Admission;
import io.safca.endpoint.AdmissionRules;
import io.safca.endpoint.Capacity;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import org.jspecify.annotations.Nullable;

/** Connects a pool to the {@link Admission} of its requests. It has one from the first request that a server's hook reports. */
public final class PoolRequests implements Capacity {
    /** Where a pool has no size, its endpoints' limits start at that of Tomcat's and Jetty's usual pools. */
    private static final int NOMINAL_SIZE = 200;

    /** Pools mostly have equal rules, and then share one copy. */
    private static volatile AdmissionRules latestRules = AdmissionRules.NONE;

    private final Pool pool;
    private final HoldingHazards hazards;

    /** Guarded by this; the volatile ones are read without it. */
    private volatile @Nullable Admission admission;

    private volatile AdmissionRules rules = AdmissionRules.NONE;
    private volatile int mostLoan;

    PoolRequests(Pool pool) {
        this.pool = pool;
        this.hazards = new HoldingHazards(pool);
    }

    public HoldingHazards hazards() {
        return hazards;
    }

    public @Nullable Admission admission() {
        return admission;
    }

    Admission openAdmission() {
        Admission open = admission;
        return open != null ? open : open();
    }

    private synchronized Admission open() {
        Admission open = admission;
        if (open == null) {
            open = new Admission(this);
            open.follow(rules, Nanos.now());
            admission = open;
        }
        return open;
    }

    /** {@code mostLoan} limits all borrowed threads together, once some of them stand in for held workers. */
    public synchronized void follow(AdmissionRules rules, int mostLoan) {
        this.mostLoan = mostLoan;
        this.rules = shared(rules);
        Admission open = admission;
        if (open != null) {
            open.follow(rules, Nanos.now());
        }
    }

    private static AdmissionRules shared(AdmissionRules rules) {
        AdmissionRules latest = latestRules;
        if (rules.equals(latest)) {
            return latest;
        }
        latestRules = rules;
        return rules;
    }

    public AdmissionRules rules() {
        return rules;
    }

    boolean haveDeadline() {
        return admission != null && rules.deadline() > 0;
    }

    /** On virtual threads, nothing else shows that a request which has not turned slow is still there. */
    public boolean anyInFlight() {
        Admission open = admission;
        return open != null && open.arrived() > open.left();
    }

    public int held() {
        Admission open = admission;
        return open == null ? 0 : open.held();
    }

    /** How many requests may wait. A server with no queue would otherwise reject all the others for as long as one was held. */
    private int places() {
        PoolShape shape = pool.shape();
        return shape.shedsRequests() ? Integer.MAX_VALUE : shape.capacity();
    }

    /** A loan for running tasks, with one more thread for each held worker, as far as the heap and a bounded queue allow. */
    int withReplacements(int loan) {
        int replaced = Math.min(held(), places());
        return replaced == 0
                ? loan
                : Math.max(
                        loan,
                        Math.min(loan + replaced, Math.min(mostLoan, pool.heap().mostLoan())));
    }

    /** Whether the held requests have taken the rest of a bounded queue's places. Those that the pool's own size has threads for take none. */
    boolean fillQueue() {
        Admission open = admission;
        if (open == null || open.held() == 0) {
            return false;
        }
        long beyondSize = open.arrived() - open.left() - pool.shape().size();
        return Math.min(open.held(), beyondSize) + pool.meter().quickBacklog() >= places();
    }

    @Override
    public int size() {
        return pool.shape().boundsRequests() ? pool.shape().size() + pool.standingLoan() : NOMINAL_SIZE;
    }

    @Override
    public boolean canDrainQueue() {
        int most = Math.min(Math.min(mostLoan, pool.heap().mostLoan()), SharedBudget.leftFor(pool));
        // Only auto leaves HSHA for a held request.
        return pool.shape().boundsRequests()
                && (rules.limitsSlowEndpoints() || pool.architecture() != Architecture.HSHA)
                && pool.meter().quickBacklog() > 0
                && held() < places()
                && pool.lifecycle().canLend(most, /* virtual= */ false);
    }

    @Override
    public int mostRunning() {
        return pool.shape().boundsRequests() ? pool.staffing().mostOnDuty() : Integer.MAX_VALUE;
    }
}
