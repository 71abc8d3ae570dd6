package io.safca.policy.queue;

import static io.safca.protocol.settings.Threshold.QUEUE_FULL;
import static io.safca.protocol.settings.Threshold.QUEUE_LOW;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.Policy;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Thresholds;

/** SAFCA-Q. A decision at the tick would come after the drops, so it only arms the router with its two thresholds. */
public record QueuePolicy(Thresholds thresholds) implements Policy {
    private static final int FULL_IF_UNBOUNDED = 25;
    private static final double LOW_SHARE = 0.4;

    @Override
    public Decision decide(Sample sample) {
        return Decision.quiet(plan(sample.queue().capacity()));
    }

    public Plan plan(int capacity) {
        int full = (int) thresholds.get(QUEUE_FULL);
        if (full == 0) {
            // A bounded queue is full when it refuses a task, which needs no threshold.
            full = capacity == Sample.Queue.UNBOUNDED ? FULL_IF_UNBOUNDED : Integer.MAX_VALUE;
        }
        int longest = Math.min(full, capacity);
        int low = (int) thresholds.get(QUEUE_LOW);
        low = low == 0 ? (int) (LOW_SHARE * longest) : Math.min(low, longest);
        return new Plan(Architecture.DTC, Plan.UNLIMITED, new Plan.Trigger.QueueFull(full, Math.max(1, low)));
    }
}
