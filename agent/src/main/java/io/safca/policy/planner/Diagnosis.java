package io.safca.policy.planner;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;
import static io.safca.protocol.Text.number;
import static io.safca.protocol.Text.percent;

import io.safca.model.Assessment;
import io.safca.model.Sample;
import io.safca.model.Sample.Blocked;
import io.safca.policy.evidence.CpuUse;
import io.safca.policy.evidence.Evidence;
import io.safca.policy.evidence.StuckWorkers;
import io.safca.policy.rescue.Rescue;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Verdict;

/** Gives a pool its verdict. A state must have been absent for a second before the verdict lets go of it. */
final class Diagnosis {
    private static final long MEMORY = Nanos.SECOND;

    private final Evidence evidence;
    private final Rescue rescue;
    private final VerdictHysteresis hysteresis = new VerdictHysteresis();
    private long activeAt = -MEMORY;
    private long overloadedAt = -MEMORY;
    private long stalledAt = -MEMORY;
    private long limitedAt = -MEMORY;
    private Sample.SlowEndpoints slowEndpoints = Sample.SlowEndpoints.NONE;

    Diagnosis(Evidence evidence, Rescue rescue) {
        this.evidence = evidence;
        this.rescue = rescue;
    }

    Assessment assess(Sample sample) {
        return hysteresis.steady(find(sample), sample);
    }

    private Assessment find(Sample sample) {
        long now = sample.now();
        StuckWorkers stuck = evidence.stuck;
        activeAt = sample.idle() ? activeAt : now;
        boolean overloaded = evidence.backedUp(sample)
                || sample.running().size() > sample.workers().size();
        overloadedAt = overloaded ? now : overloadedAt;
        Sample.SlowEndpoints slow = sample.slowEndpoints();
        if (slow.running() > 0
                && (slow.held() > 0
                        || (overloaded && 2 * slow.running() >= sample.workers().size())
                        || now - limitedAt < MEMORY)) {
            limitedAt = now;
            slowEndpoints = slow;
        }
        // A trial thread that has just started ends the standstill, but not the doubt.
        stalledAt = stuck.standstill() >= MEMORY / 2 || (stalledAt > stuck.lastFinish() && !sample.idle())
                ? now
                : stalledAt;
        if (now - activeAt >= MEMORY) {
            return Assessment.IDLE;
        }
        if (now - limitedAt < MEMORY
                && sample.running().stream().noneMatch(task -> task.blocked().proven())) {
            return slowEndpoint();
        }
        if (faulty(sample)) {
            String reserve =
                    rescue.atReserve() ? "; their replacements get stuck too, and only the reserve is left" : "";
            boolean deadlocked = !sample.running().isEmpty()
                    && sample.running().stream().allMatch(task -> task.blocked() == Blocked.DEADLOCKED);
            return new Assessment(Verdict.FAULTY, stuck.describe(sample) + reserve, stuck.count(), deadlocked);
        }
        if (stalledAt == now) {
            return with(
                    Verdict.FAULTY,
                    "work waits, nothing has finished for " + duration(stalledFor(sample)) + ", and no CPU is used");
        }
        return now - overloadedAt < MEMORY ? overload(sample) : with(Verdict.HEALTHY, "the residents keep up");
    }

    private Assessment slowEndpoint() {
        Verdict verdict = evidence.cpu.scarce()
                ? Verdict.CPU_BOUND
                : slowEndpoints.stalled() ? Verdict.FAULTY : Verdict.DOWNSTREAM;
        return with(verdict, slowEndpoints.why());
    }

    private long stalledFor(Sample sample) {
        long oldest = sample.running().stream()
                .mapToLong(Sample.Running::startedAt)
                .min()
                .orElse(sample.now());
        return sample.now() - Math.max(oldest, evidence.stuck.lastFinish());
    }

    /** Some pools run endless tasks by design, so stuck workers are a fault only where they are missed. */
    private boolean faulty(Sample sample) {
        int lasting = 0;
        for (Sample.Running task : sample.running()) {
            if (task.blocked().proven()) {
                return true;
            }
            lasting += evidence.stuck.includes(task) && sample.now() - task.startedAt() >= MEMORY ? 1 : 0;
        }
        int size = sample.workers().size();
        return lasting >= size || (4L * lasting >= size && sample.now() - overloadedAt < MEMORY);
    }

    private Assessment overload(Sample sample) {
        CpuUse cpu = evidence.cpu;
        if (cpu.bound()) {
            return with(
                    Verdict.CPU_BOUND,
                    "the workers use " + number(cpu.workerCores()) + " of " + number(cpu.limit())
                            + (cpu.limit() == 1 ? " core" : " cores") + ", and compute for " + percent(cpu.share())
                            + " of their time");
        }
        String bottleneck = evidence.limit.bottleneck();
        if (bottleneck != null) {
            return with(Verdict.DOWNSTREAM, "extra threads do not help: " + bottleneck);
        }
        int size = sample.workers().size();
        return with(
                Verdict.SATURATED,
                evidence.demand() > size
                        ? "the load needs about " + count(Math.round(evidence.demand()), "thread")
                                + ", and the pool's size is " + size
                        : "more tasks came at once than the pool's " + count(size, "thread") + " could take");
    }

    private Assessment with(Verdict verdict, String why) {
        return new Assessment(verdict, why, evidence.stuck.count(), false);
    }
}
