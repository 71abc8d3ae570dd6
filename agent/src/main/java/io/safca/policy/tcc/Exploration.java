package io.safca.policy.tcc;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.number;
import static io.safca.protocol.settings.Threshold.TCC_ADD;
import static io.safca.protocol.settings.Threshold.TCC_CUT;
import static io.safca.protocol.settings.Threshold.TCC_GAIN;
import static io.safca.protocol.settings.Threshold.TCC_REMOVE;

import io.safca.protocol.settings.Thresholds;
import org.jspecify.annotations.Nullable;

/**
 * One cycle of TCC, up to its rest: cut the threads by w; add p at a time while each step raises throughput by q; then
 * remove r at a time while throughput stays near the best seen. Threads are whole, so q is scaled to the real step.
 */
final class Exploration {
    private static final double NEAR_BEST = 0.95;

    private final Thresholds thresholds;
    private final int ceiling;
    private final CompletionIntervals base;

    /** The setting that the cycle would end on, and the one with the highest throughput. */
    private CompletionIntervals accepted;

    private CompletionIntervals best;
    private CompletionIntervals current;
    private boolean adding = true;

    /** Null when the cycle has ended. */
    private @Nullable ThroughputComparison question;

    Exploration(Thresholds thresholds, int threads, int ceiling) {
        this.thresholds = thresholds;
        this.ceiling = ceiling;
        base = new CompletionIntervals((int) Math.max(1, Math.min(ceiling, threads) * (1 - thresholds.share(TCC_CUT))));
        accepted = base;
        best = base;
        current = base;
        question = nextQuestion();
    }

    /** The setting that is being measured, or the one that the cycle ended on. */
    CompletionIntervals current() {
        return current;
    }

    boolean ended() {
        return question == null;
    }

    /** Draws the conclusions that the samples so far allow. */
    void advance() {
        while (question != null) {
            CompletionIntervals lacking = question.lacking(current);
            if (lacking != null) {
                current = lacking;
                return;
            }
            CompletionIntervals tried = question.candidate();
            boolean held = question.holds();
            best = tried.perSecond() > best.perSecond() ? tried : best;
            accepted = held || adding ? tried : accepted;
            boolean goesOn = held || adding;
            adding &= held;
            question = goesOn ? nextQuestion() : null;
        }
        current = accepted;
    }

    private @Nullable ThroughputComparison nextQuestion() {
        int threads = accepted.threads;
        adding &= threads < ceiling;
        if (adding) {
            int step = Math.min(ceiling - threads, step(threads, thresholds.share(TCC_ADD)));
            double gain = thresholds.share(TCC_GAIN) / thresholds.share(TCC_ADD) * step / threads;
            return new ThroughputComparison(accepted, new CompletionIntervals(threads + step), 1 + gain);
        }
        int fewer = threads - step(threads, thresholds.share(TCC_REMOVE));
        return fewer < 1 ? null : new ThroughputComparison(best, new CompletionIntervals(fewer), NEAR_BEST);
    }

    private static int step(int threads, double share) {
        return (int) Math.max(1, Math.round(threads * share));
    }

    String finding() {
        return describe(accepted) + "; the best was " + describe(best) + ", and the cycle began with " + describe(base);
    }

    private static String describe(CompletionIntervals setting) {
        return number(setting.perSecond()) + "/s on " + count(setting.threads, "thread");
    }
}
