package io.safca.policy.recovery;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.Policy;

/**
 * SAFCA-R: when tasks keep arriving and none completes for an interval, the workers are given up for stuck, and LF serves
 * the queue with a fresh set. It never returns. The interval slides, because fixed ones can take two to contain the stall.
 * A fresh set gets a whole interval of its own before it is given up in turn.
 */
public final class RecoveryPolicy implements Policy {
    /** A stall is seen to begin up to one look late, and to have lasted up to one look late. */
    private static final int LOOKS_PER_INTERVAL = 10;

    private final long interval;
    private long completedAt;

    /** Since the last completion or switch. */
    private long arrivals;

    /** Tasks that had started by this instant are stuck; 0 until the first stall. */
    private long stuckBefore;

    public RecoveryPolicy(long interval) {
        this.interval = interval;
    }

    @Override
    public Decision decide(Sample sample) {
        arrivals += sample.counts().submitted();
        if (sample.counts().completed() > 0) {
            completedAt = sample.now();
            arrivals = 0;
        }
        long stalled = sample.now() - Math.max(completedAt, oldestHopefulStart(sample));
        String reason = null;
        if (stalled >= interval && arrivals > 0 && sample.workWaits() && !sample.late()) {
            reason = count(arrivals, "task") + " arrived and none completed in " + duration(stalled) + "; "
                    + count(sample.running().size(), "worker") + " taken to be stuck";
            stuckBefore = sample.now();
            arrivals = 0;
        }
        Plan plan = stuckBefore == 0 ? Plan.HSHA : Plan.leaderFollowers(stuck(sample));
        return new Decision(plan, reason, Math.min(Decision.USUAL_LOOK, interval / LOOKS_PER_INTERVAL));
    }

    /** Of the running tasks not yet given up; now if there is none, since nothing could have completed. */
    private long oldestHopefulStart(Sample sample) {
        return sample.running().stream()
                .mapToLong(Sample.Running::startedAt)
                .filter(start -> start > stuckBefore)
                .min()
                .orElse(sample.now());
    }

    private int stuck(Sample sample) {
        return (int) sample.running().stream()
                .filter(task -> task.startedAt() <= stuckBefore)
                .count();
    }
}
