package io.safca.console.fleet;

import java.time.Duration;

/**
 * Whether one node is suspected to have failed. Its timeout is the mean round trip and four times the deviation, both smoothed
 * as TCP does; a fixed one would be too short for a distant node, or too long for a near one. A suspicion may be wrong: a
 * reply rectifies it, and a late one lengthens the timeout, so that a node which is merely slow stops being suspected.
 */
final class FailureDetector {
    /** Above an ordinary pause of the garbage collector. */
    static final long FLOOR = Duration.ofSeconds(1).toNanos();

    static final long CEILING = Duration.ofSeconds(30).toNanos();

    private static final double MEAN_GAIN = 1.0 / 8;
    private static final double DEVIATION_GAIN = 1.0 / 4;

    /** Below 0 until the first reply. */
    private double mean = -1;

    private double deviation;
    private boolean suspected;

    boolean hasHistory() {
        return mean >= 0;
    }

    long usualRoundTrip() {
        return (long) Math.max(0, mean);
    }

    long timeout() {
        return Math.min(CEILING, Math.max(FLOOR, (long) (mean + 4 * deviation)));
    }

    boolean suspected() {
        return suspected;
    }

    /** Returns whether that is news. */
    boolean suspect() {
        boolean news = !suspected;
        suspected = true;
        return news;
    }

    /** Returns whether this rectifies a suspicion. One long pause counts as two timeouts, or it would blind the detector. */
    boolean replied(long roundTrip) {
        double sample = (double) Math.min(roundTrip, 2 * timeout());
        if (hasHistory()) {
            deviation += DEVIATION_GAIN * (Math.abs(sample - mean) - deviation);
            mean += MEAN_GAIN * (sample - mean);
        } else {
            mean = sample;
            deviation = sample / 2;
        }
        boolean rectified = suspected;
        suspected = false;
        return rectified;
    }
}
