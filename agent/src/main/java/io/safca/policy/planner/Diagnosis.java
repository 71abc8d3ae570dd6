package io.safca.policy.planner;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;
import static io.safca.protocol.Text.number;
import static io.safca.protocol.Text.percent;

import io.safca.limit.Baseline;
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

    /** Tasks that never end must not keep a pool overloaded for ever. */
    private static final long LONGEST_LULL = 10 * Nanos.SECOND;

    /** The scheduler may add this much to any task. */
    private static final double LEAST_SLOW_AGE = 50.0 * Nanos.MILLI;

    private final Evidence evidence;
    private final Rescue rescue;
    private final VerdictHysteresis hysteresis = new VerdictHysteresis();
    private long activeAt = -MEMORY;
    private long overloadedAt = -LONGEST_LULL;
    private long stalledAt = -MEMORY;
    private long limitedAt = -MEMORY;
    private double latestRun;
    private Sample.SlowEndpoints slowEndpoints = Sample.SlowEndpoints.NONE;

    Diagnosis(Evidence evidence, Rescue rescue) {
        this.evidence = evidence;
        this.rescue = rescue;
    }

    Assessment assess(Sample sample) {
        Assessment steady = hysteresis.steady(find(sample), sample);
        if (steady.verdict() != Verdict.FAULTY) {
            return steady;
        }
        int unproven = unproven(sample);
        return new Assessment(Verdict.FAULTY, steady.why(), steady.stuck() + unproven, unproven, steady.deadlocked());
    }

    /** With no trial thread, as in {@code observe}, nothing ever proves that the workers of a standstill are stuck. */
    private int unproven(Sample sample) {
        StuckWorkers stuck = evidence.stuck;
        int stalled = sample.slowEndpoints().stalled() ? sample.slowEndpoints().running() : 0;
        long atStandstill = sample.running().stream()
                .filter(task -> !stuck.includes(task) && task.startedAt() <= stalledAt - MEMORY / 2)
                .count();
        return (int) Math.max(atStandstill, Math.min(stalled, sample.running().size()) - stuck.count());
    }

    /** Slow tasks end in waves, between which the queue may be empty. So a lull must outlast two of their run times. */
    private boolean overloadLingers(Sample sample) {
        long lull = sample.now() - overloadedAt;
        return lull < MEMORY
                || (lull < LONGEST_LULL
                        && 2 * sample.running().size() > sample.workers().size()
                        && lull < 2 * Math.max(latestRun, 2.0 * medianAge(sample)));
    }

    private static long medianAge(Sample sample) {
        return sample.running().stream()
                .mapToLong(task -> sample.now() - task.startedAt())
                .sorted()
                .skip(sample.running().size() / 2)
                .findFirst()
                .orElse(0);
    }

    private Assessment find(Sample sample) {
        long now = sample.now();
        StuckWorkers stuck = evidence.stuck;
        latestRun = sample.finished().stream()
                .mapToLong(Sample.Finished::ran)
                .average()
                .orElse(latestRun);
        activeAt = sample.idle() ? activeAt : now;
        boolean overloaded = evidence.backedUp(sample)
                || sample.queue().oldestWait() > MEMORY
                || (sample.workWaits() && evidence.demand() > sample.workers().size() && overloadLingers(sample))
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
        return overloadLingers(sample)
                ? overload(sample)
                : with(
                        Verdict.HEALTHY,
                        sample.workers().ownThreads() > 0
                                ? "each task has a thread of its own"
                                : "the residents keep up");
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
        long age = medianAge(sample);
        Baseline usual = evidence.baseline;
        if (usual.known() && age > Math.max(LEAST_SLOW_AGE, (2 + 2 * usual.variation()) * usual.mean())) {
            // The demand rests on the usual run time, and so is far too low.
            return with(
                    Verdict.SATURATED,
                    "its tasks have slowed: half of those that run are older than " + duration(age) + ", where "
                            + duration(usual.mean()) + " is usual");
        }
        return with(
                Verdict.SATURATED,
                evidence.demand() > size
                        ? "the load needs about " + count(Math.round(evidence.demand()), "thread")
                                + ", and the pool's size is " + size
                        : "tasks have waited, with all of the pool's " + count(size, "thread") + " busy");
    }

    private Assessment with(Verdict verdict, String why) {
        return new Assessment(verdict, why, evidence.stuck.count(), false);
    }
}
