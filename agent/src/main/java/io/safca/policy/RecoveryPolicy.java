package io.safca.policy;

import static io.safca.model.Text.count;
import static io.safca.model.Text.duration;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;

/**
 * SAFCA-R: when tasks keep arriving and none completes for an interval, the workers are given up for stuck, and LF serves
 * the queue with a fresh set. It never returns. The interval slides, because fixed ones can take two to contain the stall.
 */
final class RecoveryPolicy implements Policy {
    private final long interval;
    private long stalledSince;
    private long arrivals;

    /** Tasks that had started by this instant are stuck; 0 until the first stall. */
    private long stuckBefore;

    RecoveryPolicy(long interval) {
        this.interval = interval;
    }

    @Override
    public Decision decide(Sample sample) {
        arrivals += sample.counts().submitted();
        if (stalledSince == 0
                || sample.counts().completed() > 0
                || stuck(sample) == sample.running().size()) {
            stalledSince = sample.now();
            arrivals = sample.counts().completed() > 0 ? 0 : sample.counts().submitted();
        }
        long stalled = sample.now() - stalledSince;
        boolean longRunning = sample.running().stream().anyMatch(task -> sample.now() - task.startedAt() >= interval);
        String reason = null;
        if (stalled >= interval && longRunning && arrivals > 0 && sample.workWaits()) {
            stuckBefore = sample.now();
            reason = count(arrivals, "task") + " arrived and none completed in " + duration(stalled) + "; "
                    + count(sample.running().size(), "worker") + " taken to be stuck";
        }
        Plan plan = stuckBefore == 0 ? Plan.HSHA : Plan.leaderFollowers(stuck(sample));
        return new Decision(plan, reason, Math.min(Decision.USUAL_LOOK, interval / 5));
    }

    private int stuck(Sample sample) {
        return (int) sample.running().stream()
                .filter(task -> task.startedAt() <= stuckBefore)
                .count();
    }
}
