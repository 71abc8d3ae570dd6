package io.safca.policy.auto;

import io.safca.protocol.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * A few more threads, which must prove that they raise throughput, or go: one that was merely not shown to hurt would stay
 * for ever, at a steady loss. A gain doubles the next step. A failure is followed by a rest that grows each time, and is
 * always long enough to keep what steps cost to about 1% of the throughput.
 */
final class TrialStep implements LendingPhase {
    private static final double LOSS_BUDGET = 0.01;
    private static final double CLEARLY_USUAL = 5;
    private static final long LEAST_REST = 250 * Nanos.MILLI;
    private static final long REST_STOPS_GROWING = 3 * Nanos.SECOND;

    private final int held;
    private final double growth;
    private final int added;
    private final TaskProgress base;
    private final long rest;

    /** Null once a step has refuted it. */
    private final @Nullable String finding;

    /** The evidence that the step slows tasks; short ones finish first, so it reads low by a part of those in flight. */
    private double slowness;

    private TaskProgress whole = TaskProgress.NONE;
    private TaskProgress settled = TaskProgress.NONE;

    private TrialStep(
            LoadSample look, int held, double growth, TaskProgress base, @Nullable String finding, long rest) {
        this.held = held;
        this.growth = growth;
        this.added = (int) Math.max(1, Math.round(growth * (look.own() + held)));
        this.base = base;
        this.finding = finding;
        this.rest = rest;
    }

    /** Noisy run times get a larger step: the tasks needed to judge one fall with its square. */
    static TrialStep first(LoadSample look, int held, TaskProgress base, String finding, long rest) {
        return new TrialStep(look, held, firstGrowth(look), base, finding, rest);
    }

    private static double firstGrowth(LoadSample look) {
        return Math.min(0.5, 0.125 + 0.5 * look.variation());
    }

    static double tasksToJudge(LoadSample look) {
        return 2 + Math.pow(8 * look.variation() / firstGrowth(look), 2);
    }

    @Override
    public int extra() {
        return held + added;
    }

    @Override
    public @Nullable String bottleneck() {
        return finding;
    }

    @Override
    public Move next(LoadSample look) {
        // New tasks earn progress whatever becomes of them, so the first run time can only show a loss.
        if (whole.elapsed() >= base.busy() / Math.max(1, base.done())) {
            settled = settled.plus(look.work());
        }
        whole = whole.plus(look.work());
        if (surplus(whole, 0) < -0.5 - 3 * noise(look, whole) || look.excessFailures(whole) > MOST_EXCESS_FAILURES) {
            return fail(look);
        }
        slowness += look.evidence().crowding.latestEvidence(look.own() + held);
        if (slowness < -CLEARLY_USUAL - look.variation() * added
                && surplus(whole, LoadSample.FAIR_GAIN) > noise(look, whole)) {
            return succeed(look, whole, 4);
        }
        if (!look.spansRuns(settled)) {
            return Move.to(this);
        }
        if (settled.threads() < base.threads() + 0.5) {
            return finding == null
                    ? open(look, settled)
                    : Move.to(new HoldOff(look, held, finding, rest, null)); // Not drawn on.
        }
        double surplus = surplus(settled, LoadSample.FAIR_GAIN);
        double noise = noise(look, settled);
        boolean enough = settled.completed() >= 2 * tasksToJudge(look);
        if (surplus > (enough ? 1 : 2) * noise) {
            return succeed(look, settled, 2);
        }
        return enough || surplus < -2 * noise ? fail(look) : Move.to(this);
    }

    /** The tasks done beyond what the base would have, had each added thread brought {@code gain} of a thread's share. */
    private double surplus(TaskProgress work, double gain) {
        double threads = Math.min(work.threads(), base.threads() + gain * (work.threads() - base.threads()));
        return work.done() - threads * work.elapsed() * base.done() / base.busy();
    }

    private double noise(LoadSample look, TaskProgress work) {
        return look.variation() * Math.sqrt(work.done() * (1 + work.done() / Math.max(1, base.done())));
    }

    private Move succeed(LoadSample look, TaskProgress shown, int faster) {
        int room = look.sample().workers().ceiling() - look.sample().workers().size();
        if (!look.sample().workWaits() || extra() >= room) {
            return open(look, shown);
        }
        return Move.to(new TrialStep(look, extra(), Math.min(1, faster * growth), shown, null, 0));
    }

    private Move open(LoadSample look, TaskProgress shown) {
        TaskProgress best = shown.threads() > base.threads() ? shown : base;
        return new Move(
                new OpenCredit(Math.max(best.threads(), look.own()), 0),
                "threads help again: " + LoadSample.describe(best));
    }

    private Move fail(LoadSample look) {
        // The tasks that the step slowed are still running, and lose about as much again.
        double lostTime = 2 * Math.max(0, -surplus(whole, 0)) / base.throughput();
        double grown = Math.min(1.5 * rest, Math.max(REST_STOPS_GROWING, 60 * look.run()));
        double longer = Math.max(Math.max(LEAST_REST, 10 * look.run()), Math.max(grown, lostTime / LOSS_BUDGET));
        // A bottleneck that came after threads had helped may go as it came, and the younger it is, the sooner.
        long age = look.now() - look.evidence().crowding.helpedAt();
        longer = Math.min(longer, Math.max(2 * look.run(), age / 16.0));
        String found =
                LoadSample.describe(base) + ", and " + LoadSample.describe(settled.elapsed() > 0 ? settled : whole);
        boolean overshot = finding == null && growth > firstGrowth(look);
        LendingPhase hold = new HoldOff(look, held, found, overshot ? 0 : (long) longer, null);
        return new Move(hold, finding == null ? "further threads do not help: " + found : null);
    }
}
