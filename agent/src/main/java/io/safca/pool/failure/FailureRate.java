package io.safca.pool.failure;

/**
 * One sign of failure in one pool: how often tasks usually show it, and whether the latest ones show it more often than
 * chance explains. The <em>surprise</em> of k failures in n tasks, at a usual rate p, is
 *
 * <pre>k ln(k / np) + (n - k) ln((n - k) / (n - np))</pre>
 *
 * and chance exceeds a surprise of s about once in e^s tries. It is taken over several spans, since a partner that refuses
 * every extra caller shows in three tasks, and one that refuses a few shows only in hundreds.
 *
 * <p>The usual rate is written with no lock, and may lose an update. The {@link FailureGuard}'s monitor guards the rest.
 */
final class FailureRate {
    private static final int MEMORY = 500;
    private static final int LONGEST_SPAN = 1000;

    /** After a change of the usual rate, it is as uncertain as if only this many tasks had shown it. */
    private static final int FEW = 20;

    /** No pool is taken to be more reliable, so that one failure is never an alarm. */
    private static final double LEAST_RATE = 0.002;

    private static final double CLEARLY_FEWER = 12;

    /** For a sign whose rate drifts by itself: how many times the usual odds are still no surprise. */
    private static final double DRIFT = 2.5;

    private final boolean drifts;

    private volatile float usual;
    private volatile int learned;

    /** A bit for each of the latest tasks, the last one lowest. */
    private long latest;

    private int tasks;
    private int failures;

    /** The rate that the latest tasks are held against. It does not move while they are counted. */
    private double expected = LEAST_RATE;

    /** Some tasks, how many of them failed, and how surprising that is. */
    record Span(int tasks, int failures, double surprise) {
        static final Span NONE = new Span(0, 0, 0);
    }

    /** A rate that {@code drifts} with the workload is judged only over short spans, and only a steep rise counts. */
    FailureRate(boolean drifts) {
        this.drifts = drifts;
    }

    /** Adds a task that ran with no loan. */
    void learn(boolean failed) {
        int count = Math.min(MEMORY, learned + 1);
        learned = count;
        float before = usual;
        usual = before + ((failed ? 1 : 0) - before) / count;
    }

    /** Whether most tasks show this sign, so that it says nothing against one of them. */
    boolean isRoutine() {
        return usual > 0.5;
    }

    /** As high as the tasks so far allow: two standard errors more, and half a failure, since few cannot show that a rate is low. */
    double usual() {
        int count = Math.max(1, learned);
        double own = usual;
        double seen = drifts ? DRIFT * own / (1 - own + DRIFT * own) : own;
        double most = (seen * count + 0.5) / (count + 1) + 2 * Math.sqrt(seen * (1 - seen) / count);
        return Math.min(1 - LEAST_RATE, Math.max(LEAST_RATE, most));
    }

    /** Begins a new count, against the usual rate as it is now. */
    void restart() {
        latest = 0;
        tasks = 0;
        failures = 0;
        expected = usual();
    }

    /** Counts a task. With {@code following}, the count is held against the usual rate as it moves. */
    void count(boolean failed, boolean following) {
        latest = latest << 1 | (failed ? 1 : 0);
        failures += failed ? 1 : 0;
        if (++tasks == LONGEST_SPAN) {
            tasks /= 2;
            failures /= 2;
        }
        expected = following ? usual() : expected;
        int lately = Long.bitCount(latest);
        double rate = Math.min(1 - LEAST_RATE, usual);
        if (!drifts
                && tasks >= Long.SIZE
                && lately < rate * Long.SIZE
                && divergence(Long.SIZE, lately, rate) > CLEARLY_FEWER) {
            adoptLatest(); // An outage has ended, and its rate would hide the next trouble.
            restart();
        }
    }

    /** Takes the rate of the latest tasks for the usual one. */
    void adoptLatest() {
        usual = (float) Long.bitCount(latest) / Math.max(1, Math.min(Long.SIZE, tasks));
        learned = FEW;
    }

    /**
     * The most surprising span. Failures are often quick, so those that belong to the tasks that are still {@code running}
     * have come early, and that many are excused.
     */
    Span worst(int running) {
        int excused = (int) (running * usual / Math.max(0.01, 1 - usual));
        Span worst = drifts ? Span.NONE : worse(Span.NONE, tasks, failures - excused);
        for (int length = 2; length <= Math.min(Long.SIZE, tasks) && latest != 0; length += (length + 1) / 2) {
            worst = worse(worst, length, Long.bitCount(latest << (Long.SIZE - length)) - excused);
        }
        return worst;
    }

    private Span worse(Span span, int length, int failed) {
        double surprise = surprise(length, failed, expected);
        return surprise > span.surprise ? new Span(length, failed, surprise) : span;
    }

    /** 0 unless there are more failures than the rate gives. */
    static double surprise(int tasks, int failures, double rate) {
        return failures > tasks * rate ? divergence(tasks, failures, rate) : 0;
    }

    private static double divergence(int tasks, int failures, double rate) {
        return term(failures, tasks * rate) + term(tasks - failures, tasks * (1 - rate));
    }

    private static double term(int seen, double expected) {
        return seen == 0 ? 0 : seen * Math.log(seen / expected);
    }
}
