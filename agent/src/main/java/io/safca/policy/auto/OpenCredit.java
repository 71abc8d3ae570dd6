package io.safca.policy.auto;

import io.safca.model.Plan;
import io.safca.protocol.Nanos;

/**
 * Credit up to the ceiling, granted ahead of need, and watched by a cumulative sum of the work that is missing:
 *
 * <pre>shortfall = max(0, shortfall + expected - done)</pre>
 *
 * One noisy window cannot raise that far, and a real slowdown raises it within a fraction of a run time. At a concurrency
 * that the pool has not yet been seen to bear, tasks are expected at nearly their usual speed, because every moment's delay
 * feeds a thrashing downstream. At one that it has borne, the borrowed threads need only pay their way. A shortfall that a
 * hiccup of the machine could explain recalls nothing, but the loan does not grow while it stands.
 */
final class OpenCredit implements LendingPhase {
    private static final double TOLERATED_SLOWDOWN = 1.1;
    private static final double UNTRIED = 1.25;
    private static final double HICCUP = 2.0 * Nanos.MILLI;

    /** The most threads that have been seen to do useful work. */
    private double borne;

    /** Until then, a second alarm at a borne concurrency is believed. */
    private final long onNoticeUntil;

    private int extra = Plan.UNLIMITED;
    private double shortfall;
    private double excessFailures;
    private TaskProgress window = TaskProgress.NONE;
    private TaskProgress recent = TaskProgress.NONE;

    OpenCredit(double borne, long onNoticeUntil) {
        this.borne = borne;
        this.onNoticeUntil = onNoticeUntil;
    }

    double borne() {
        return borne;
    }

    @Override
    public int extra() {
        return extra;
    }

    @Override
    public Move next(LoadSample look) {
        TaskProgress work = look.work();
        recent = recent.times(Math.exp(-work.elapsed() / look.run())).plus(work);
        if (look.sample().workers().borrowed() == 0) {
            excessFailures = 0;
        }
        if (look.sample().workers().borrowed() == 0 || work.threads() <= look.own()) {
            shortfall = 0;
            window = TaskProgress.NONE;
        } else if (isShort(look)) {
            return alarm(look);
        }
        extra = shortfall > noise(look) ? Math.max(0, look.busy() - look.own()) : Plan.UNLIMITED;
        excessFailures = Math.max(0, excessFailures + look.excessFailures(work));
        if (excessFailures > MOST_EXCESS_FAILURES && look.sample().workers().borrowed() > look.stuck()) {
            return HoldOff.recall(look, 0, "tasks began to fail with threads on loan", null);
        }
        return Move.to(this);
    }

    private boolean isShort(LoadSample look) {
        TaskProgress work = look.work();
        double busy = work.threads();
        double expected = busy / TOLERATED_SLOWDOWN;
        if (!untried(look)) {
            expected = Math.min(expected, look.fairUse(busy));
        }
        expected /= 1 + look.baseline().doubt();
        shortfall = Math.max(0, shortfall + expected * work.elapsed() / look.run() - work.done());
        window = window.plus(work);
        if (window.elapsed() >= 3 * look.run()) {
            borne = Math.max(borne, look.useful(window));
            window = TaskProgress.NONE;
        }
        return shortfall > noise(look) + busy * (0.02 + HICCUP / look.run());
    }

    private static double noise(LoadSample look) {
        return 1 + 30 * Math.pow(look.variation() * (1 + look.baseline().doubt()), 2);
    }

    private boolean untried(LoadSample look) {
        return look.work().threads() > UNTRIED * Math.max(borne, look.own());
    }

    private Move alarm(LoadSample look) {
        double busy = look.work().threads();
        if (look.busy() <= look.own()) {
            // The crowd has gone, as after a hiccup. A recall would have no experiment, and could only fail.
            return Move.to(new OpenCredit(borne, onNoticeUntil));
        }
        if (untried(look) && recent.completed() * look.run() / recent.elapsed() >= look.fairUse(busy)) {
            return Move.to(new OpenCredit(busy, onNoticeUntil)); // Slower, but the completions already pay for it.
        }
        if (!untried(look) && look.now() < onNoticeUntil) {
            return HoldOff.recall(look, look.useful(recent), LoadSample.describe(recent) + ", which fewer can", null);
        }
        return Move.to(new Recall(look, untried(look) ? Math.max(borne, 1.2 * busy) : borne, !untried(look)));
    }
}
