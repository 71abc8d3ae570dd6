package io.safca.policy.planner;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.model.Decision;
import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.evidence.Evidence;
import io.safca.policy.rescue.Rescue;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import org.jspecify.annotations.Nullable;

/**
 * Holds any policy's plan within a {@link Lease}. Stuck workers are replaced on top of it, since they no longer use what the
 * fleet shares. Below the pool's size residents stand down, which could deadlock tasks that wait for one another; so a
 * stall calls them back, for twice as long each time. CPU use excuses none, since a task may wait by spinning. A pin keeps its architecture, and all of its residents.
 */
final class LeaseLimiter {
    private static final long LONG_STALL = 2 * Nanos.SECOND;
    private static final long FIRST_CALL_BACK = 10 * Nanos.SECOND;
    private static final long LONGEST_CALL_BACK = 600 * Nanos.SECOND;

    private final Evidence evidence;
    private final Rescue rescue;
    private boolean leased;

    /** 0 unless the residents have been called back. */
    private long calledBackAt;

    private long calledBackFor;
    private @Nullable String untold;

    LeaseLimiter(Evidence evidence, Rescue rescue) {
        this.evidence = evidence;
        this.rescue = rescue;
    }

    /** The same decision, unless there is a lease or one has just ended. */
    Decision limit(Decision decision, Sample sample, @Nullable Lease lease, boolean pinned) {
        if (leased != (lease != null)) {
            leased = lease != null;
            calledBackFor = 0;
            untold = lease == null
                    ? "the fleet's lease has ended, and the pool manages itself"
                    : "the fleet has leased it " + count(lease.threads(), "thread") + " to begin with";
        }
        Plan plan = lease == null ? decision.plan() : within(decision.plan(), mostExtra(sample, lease, pinned));
        String reason = decision.reason();
        if (reason == null) {
            reason = untold;
            untold = null;
        }
        return new Decision(plan, reason, decision.lookAgainIn());
    }

    private int mostExtra(Sample sample, Lease lease, boolean pinned) {
        int extra = lease.threads() - sample.workers().size();
        long stall = evidence.stuck.stall();
        if (calledBackAt == 0 && extra < 0 && !pinned && stall >= LONG_STALL) {
            calledBackAt = sample.now();
            calledBackFor = Math.min(LONGEST_CALL_BACK, Math.max(FIRST_CALL_BACK, 2 * calledBackFor));
            untold = "nothing has finished for " + duration(stall) + " on the lease of "
                    + count(lease.threads(), "thread") + ", so every resident is called back";
        } else if (evidence.stuck.lastFinish() > calledBackAt + calledBackFor) {
            calledBackAt = 0;
        }
        return rescue.extra(sample, pinned || calledBackAt != 0 ? Math.max(0, extra) : extra);
    }

    private static Plan within(Plan plan, int mostExtra) {
        if (plan.extra() <= mostExtra) {
            return plan;
        }
        return mostExtra < 0
                ? new Plan(Architecture.ELASTIC, mostExtra, new Plan.Trigger.Always())
                : new Plan(plan.architecture(), mostExtra, plan.trigger());
    }
}
