package io.safca.policy.auto;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.Policy;
import io.safca.policy.evidence.CpuUse;
import io.safca.policy.evidence.Evidence;
import io.safca.policy.rescue.Rescue;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import org.jspecify.annotations.Nullable;

/**
 * The {@code auto} policy. Its credit is the sum of what the pool's {@code ConcurrencyLimit} allows for load, as far as the CPU can feed it, and what the {@link Rescue} needs for stuck workers.
 */
public final class Auto implements Policy {
    private static final long QUICKEST_LOOK = 4 * Nanos.MILLI;
    private static final long LOOK_AT_BACKLOG = 25 * Nanos.MILLI;

    /** A thread costs more to start than such a task, and all that the task waits for is the queue's lock. */
    private static final long TINY_TASK = Nanos.MILLI / 20;

    /** A search for a bottleneck's width can overturn a finding many times a second. */
    private static final long NEWS_EVERY = Nanos.SECOND;

    private final Evidence evidence;
    private final Rescue rescue;
    private int forLoad;

    /** Whether an operator has heard that threads do not help, and not since that they do. */
    private boolean toldOfBottleneck;

    private long toldAt = -NEWS_EVERY;

    /** Someone else gives the evidence and the rescue each sample first. */
    public Auto(Evidence evidence, Rescue rescue) {
        this.evidence = evidence;
        this.rescue = rescue;
    }

    @Override
    public Decision decide(Sample sample) {
        if (evidence.baseline.known()) {
            int own = evidence.own(sample);
            forLoad = Math.min(evidence.limit.value(own) - own, feedable(sample));
        }
        int extra = Math.min(
                rescue.extra(sample, forLoad),
                sample.workers().ceiling() - sample.workers().size());
        // With no credit left, the plan still holds new tasks back until the loan has drained.
        Plan plan = extra == 0
                        && sample.workers().borrowed() + sample.slowEndpoints().held() == 0
                ? Plan.HSHA
                : new Plan(Architecture.ELASTIC, extra, new Plan.Trigger.Backlog(slack(sample)));
        return new Decision(plan, news(sample), lookAgainIn(sample, extra));
    }

    private @Nullable String news(Sample sample) {
        String bottleneck = evidence.limit.bottleneck();
        boolean changed = toldOfBottleneck != (bottleneck != null);
        if (rescue.news() != null || !changed || !evidence.backedUp(sample) || sample.now() - toldAt < NEWS_EVERY) {
            return rescue.news();
        }
        toldOfBottleneck = !toldOfBottleneck;
        toldAt = sample.now();
        return bottleneck == null ? "extra threads help again" : "extra threads do not help: " + bottleneck;
    }

    private boolean tasksAreTiny() {
        return evidence.baseline.known() && evidence.baseline.mean() < TINY_TASK;
    }

    private int feedable(Sample sample) {
        CpuUse cpu = evidence.cpu;
        if (!cpu.mostlyWaits() || tasksAreTiny()) {
            return 0;
        }
        if (cpu.exhausted()) {
            return Math.min(forLoad, Math.max(0, sample.workers().borrowed() - evidence.stuck.count()));
        }
        double extra = cpu.feedable() - sample.workers().residents();
        return extra < 1
                ? 0
                : Integer.highestOneBit((int) Math.min(Plan.UNLIMITED, 1.5 * extra)); // Coarse, so it is steady.
    }

    /** Under a calm load a few tasks may wait, as the application designed. Else every clump would leave a loan out. */
    private int slack(Sample sample) {
        if (!evidence.calm(sample)) {
            return 0;
        }
        return evidence.limit.isLearning() ? 1 : Math.max(1, sample.workers().residents() / 4);
    }

    private long lookAgainIn(Sample sample, int extra) {
        if (sample.slowEndpoints().running() > 0) {
            return LOOK_AT_BACKLOG;
        }
        if (!evidence.baseline.known()) {
            return sample.workWaits() ? LOOK_AT_BACKLOG : Decision.USUAL_LOOK;
        }
        boolean computing = evidence.cpu.bound() && sample.workers().borrowed() <= evidence.stuck.count();
        if ((tasksAreTiny() || computing) && sample.counts().completed() > 0) {
            return Decision.USUAL_LOOK; // There is nothing to verify, and each look takes CPU from the workers.
        }
        long eighth = Math.min(Decision.USUAL_LOOK, (long) (evidence.baseline.mean() / 8));
        if (sample.workers().borrowed() > evidence.stuck.count() || (extra > 0 && sample.workWaits())) {
            return Math.max(QUICKEST_LOOK, eighth);
        }
        return sample.workWaits() ? Math.max(LOOK_AT_BACKLOG, eighth) : Decision.USUAL_LOOK;
    }
}
