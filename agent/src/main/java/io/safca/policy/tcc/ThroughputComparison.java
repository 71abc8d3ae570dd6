package io.safca.policy.tcc;

import org.jspecify.annotations.Nullable;

/**
 * Whether one thread count gives at least {@code ratio} times the throughput of another. Setting i needs
 *
 * <pre>n_i = s_i (s_1 + s_2) (Z / max(H - m, m - L))^2</pre>
 *
 * samples, where m is the difference of the mean gaps, and [L, H] the band of indifference around the difference that
 * {@code ratio} stands for. So a clear case is decided in a moment, and a close one is not decided by noise.
 */
record ThroughputComparison(CompletionIntervals reference, CompletionIntervals candidate, double ratio) {
    /** For 95% confidence. */
    private static final double Z = 1.96;

    private static final double BAND = 0.1;

    /** Fewer give no usable deviation; and a few tasks for each thread even out the waves. */
    private static final int LEAST_SAMPLES = 30;

    private static final int LEAST_WAVES = 6;

    /** The setting to measure next; null once there is an answer. It stays on {@code current} while that lacks samples. */
    @Nullable
    CompletionIntervals lacking(CompletionIntervals current) {
        if (lacks(current)) {
            return current;
        }
        return lacks(reference) ? reference : lacks(candidate) ? candidate : null;
    }

    boolean holds() {
        return candidate.perSecond() >= ratio * reference.perSecond();
    }

    private boolean lacks(CompletionIntervals setting) {
        return tooFew(setting) || (!tooFew(reference) && !tooFew(candidate) && setting.count() < needed(setting));
    }

    private static boolean tooFew(CompletionIntervals setting) {
        return setting.count() < Math.max(LEAST_SAMPLES, LEAST_WAVES * setting.threads);
    }

    double needed(CompletionIntervals setting) {
        double difference = reference.mean() - candidate.mean();
        double threshold = reference.mean() * (1 - 1 / ratio);
        double low = threshold - BAND / 2 * reference.mean();
        double high = threshold + BAND / 2 * reference.mean();
        double z = Z / Math.max(high - difference, difference - low);
        return setting.deviation() * (reference.deviation() + candidate.deviation()) * z * z;
    }
}
