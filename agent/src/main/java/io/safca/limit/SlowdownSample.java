package io.safca.limit;

/** A task that started with more running than the application allowed, and what it shows. See {@link SlowdownEstimator}. */
public final class SlowdownSample {
    private final long startedAt;
    final int concurrency;
    private final long threshold;
    private final Baseline baseline;
    private final double ifMet;
    private double evidence;

    SlowdownSample(Baseline baseline, long startedAt, int concurrency, long threshold, double ifMet, double ifMissed) {
        this.baseline = baseline;
        this.startedAt = startedAt;
        this.concurrency = concurrency;
        this.threshold = threshold;
        this.ifMet = ifMet;
        this.evidence = ifMissed;
    }

    /** A task that failed or was late is not {@code good}. */
    public void ended(long ran, boolean good) {
        if (baseline.isGood(good) && ran <= threshold && !baseline.isSlowedHit(ran)) {
            evidence = baseline.isHit(ran) ? 0 : ifMet;
        }
    }

    /** The task says nothing of the concurrency after all. */
    public void discard() {
        evidence = 0;
    }

    long dueAt() {
        return startedAt + threshold;
    }

    /** Positive for a slowdown. */
    double evidence() {
        return evidence;
    }
}
