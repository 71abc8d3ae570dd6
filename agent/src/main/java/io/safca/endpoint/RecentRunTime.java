package io.safca.endpoint;

/** How long an endpoint's latest requests took, as moving means. Cache hits and stuck requests are left out. */
final class RecentRunTime {
    private static final double SMOOTHING = 1 / 16.0;

    /** A few requests in a row that are each this many times quicker than the mean show that a slowdown has ended. */
    private static final int FAR_QUICKER = 8;

    private static final int IN_A_ROW = 3;

    private final CalmRunTime calm;
    private double mean;
    private double deviation;

    /** With outliers cut as the calm mean cuts them, so that a long tail does not pass for a slowdown. */
    private double comparable;

    private double perConcurrent;
    private int quickInARow;
    private long latest;

    RecentRunTime(CalmRunTime calm) {
        this.calm = calm;
    }

    /** While the endpoint is {@code throttled} below the size, few requests end, and calm ones in a row are enough to show a recovery. */
    void add(long ran, int concurrency, boolean throttled) {
        latest = ran;
        boolean quick = ran * FAR_QUICKER < mean || (throttled && ran <= calm.high() && mean > 2 * calm.high());
        quickInARow = quick ? quickInARow + 1 : 0;
        if (!calm.isKnown() || mean == 0 || quickInARow == IN_A_ROW) {
            mean = calm.isKnown() ? calm.mean() : 0;
            comparable = mean;
            perConcurrent = mean / concurrency;
            deviation = 0;
            quickInARow = 0;
        } else {
            deviation += SMOOTHING * (Math.abs(ran - mean) - deviation);
            mean += SMOOTHING * (ran - mean);
            comparable += SMOOTHING * (Math.min(ran, calm.outlier()) - comparable);
            perConcurrent += SMOOTHING * ((double) ran / concurrency - perConcurrent);
        }
    }

    /** The running requests show that it is no less, before any of them has ended. */
    void isAtLeast(long run) {
        mean = Math.max(mean, (double) run);
    }

    /** How many times longer than calm ones they took; at least 1. */
    double slowdown() {
        return calm.isKnown() ? Math.max(1, comparable / calm.mean()) : 1;
    }

    /** A time that most requests stay within. */
    long expected() {
        return (long) (mean + deviation);
    }

    /** The same, but it follows a sudden slowdown at once. */
    long longest() {
        return Math.max(expected(), latest);
    }

    /** How many requests could run at once and take that long each, if they take turns at their dependency. */
    int concurrencyFor(double run) {
        return (int) Math.max(1, run / Math.max(1, perConcurrent));
    }
}
