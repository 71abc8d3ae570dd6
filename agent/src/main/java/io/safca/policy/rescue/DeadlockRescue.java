package io.safca.policy.rescue;

import static io.safca.protocol.Text.count;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.model.Sample.Blocked;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import org.jspecify.annotations.Nullable;

/**
 * The only loan for a pool whose size is a limit. A worker in or behind a lock cycle never runs again, and is replaced. Workers
 * that wait for queued tasks get one more thread, and only while no other worker is left to run those tasks.
 */
public final class DeadlockRescue {
    private static final long LOOK_AT_WAITS = 10 * Nanos.MILLI;
    private static final long NEWS_EVERY = 5 * Nanos.SECOND;

    private int forWaits;
    private int reported;
    private long reportedAt = -NEWS_EVERY;

    public Decision decide(Sample sample) {
        int inCycles = workers(sample, Blocked.DEADLOCKED);
        int waiting = workers(sample, Blocked.ON_OWN_TASK);
        if (waiting > 0
                && inCycles + waiting == sample.running().size()
                && sample.queue().length() > 0) {
            forWaits = Math.max(forWaits, waiting - sample.workers().residents() + 1);
        }
        forWaits = Math.min(forWaits, waiting);
        int extra = Math.min(Rescue.limit(sample), inCycles + forWaits);
        // With nothing left to lend, the plan still holds new tasks back until the loan has drained.
        Plan plan = extra == 0
                        && sample.workers().borrowed() + sample.slowEndpoints().held() == 0
                ? Plan.HSHA
                : new Plan(Architecture.ELASTIC, extra, new Plan.Trigger.Backlog(0));
        return new Decision(
                plan,
                news(sample, extra, inCycles, waiting),
                forWaits > 0 && sample.workWaits() ? LOOK_AT_WAITS : Decision.USUAL_LOOK);
    }

    private @Nullable String news(Sample sample, int extra, int inCycles, int waiting) {
        reported = Math.min(reported, extra);
        if (extra == reported || sample.now() - reportedAt < NEWS_EVERY) {
            return null;
        }
        reported = extra;
        reportedAt = sample.now();
        return inCycles > 0
                ? count(inCycles, "worker") + " in or behind a deadlock; each is replaced"
                : "all " + count(waiting, "worker")
                        + " wait for tasks in this pool's queue; a borrowed thread runs those";
    }

    private static int workers(Sample sample, Blocked how) {
        return (int)
                sample.running().stream().filter(task -> task.blocked() == how).count();
    }
}
