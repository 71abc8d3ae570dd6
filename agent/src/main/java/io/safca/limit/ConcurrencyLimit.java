package io.safca.limit;

import static io.safca.protocol.Text.duration;

import io.safca.protocol.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * How many tasks may run at once: the concurrency that is proven to help, and a step more on trial. It is never below the size, which the
 * application allowed by itself.
 *
 * <p>A gain proves the concurrency that showed it, and lengthens the step. A slowdown cuts the limit to what the completions still justify,
 * and a rest comes before the next, small step. A wrong cut is cheap to undo, since the rest is short if more tasks helped a moment ago.
 */
public final class ConcurrencyLimit {
    private static final double FIRST_STEP = 1;
    private static final int STEP_GROWS_BY = 4;

    /** The share of the throughput that failed steps may cost. */
    private static final double LOSS_BUDGET = 0.01;

    /** A step's first tasks take about this many run times to count, and its last ones to leave. */
    private static final double RUNS_TO_SETTLE = 2.5;

    /** A bottleneck that came after more tasks had helped may go as it came, and the younger it is, the sooner. */
    private static final double REST_FOR_AGE = 1 / 32.0;

    /** A stall of the machine slows all tasks in flight. So a proven limit only stops growing until a slowdown has lasted longer. */
    private static final long LONGEST_STALL = 15 * Nanos.MILLI;

    private static final long LEAST_MEMORY = 60 * Nanos.SECOND;

    private final Baseline baseline;
    private final SlowdownEstimator estimator;
    private final Pace pace;

    /** 0 until more than the size is. */
    private int proven;

    /** As a share of what is proven. */
    private double step = FIRST_STEP;

    /** The concurrency at which tasks were slowed; 0 if none is known. */
    private int failedAt;

    /** These are 0 while there is no rest, and no slowdown. */
    private long restUntil;

    private long slowedAt;

    private int latestConcurrency;
    private long helpedAt = -Nanos.NEVER;
    private long pressedAt;

    /** How readily the limit rises. */
    public enum Pace {
        /** A burst must not wait. Once a few tasks beyond the size have helped, it is let in whole. */
        EAGER(7, 0),

        /**
         * For a dependency that is in trouble already. Its callers wait in one line, and so share their luck, which makes a gain take
         * more proof. One step that chance lets pass, and the trial after it, stay within twice the size.
         */
        CAUTIOUS(0.39, 4);

        private final double longestStep;

        /** How many times the tasks in flight must have been replaced, for a baseline and for a gain. */
        private final int rounds;

        Pace(double longestStep, int rounds) {
            this.longestStep = longestStep;
            this.rounds = rounds;
        }
    }

    public ConcurrencyLimit(Baseline baseline, Pace pace) {
        this.baseline = baseline;
        this.estimator = new SlowdownEstimator(baseline);
        this.pace = pace;
    }

    public int value(int size) {
        if (slowedAt != 0) {
            return Math.max(size, latestConcurrency);
        }
        int base = Math.max(size, proven);
        boolean steps = baseline.restsOn(pace.rounds * size) && restUntil == 0;
        return steps ? (int) (base + Math.max(1, Math.rint(base * Math.min(step, pace.longestStep)))) : base;
    }

    /** Why more tasks at once do not help, as a clause; null unless that has been found. */
    public @Nullable String bottleneck() {
        return failedAt == 0
                ? null
                : "with " + failedAt + " running at once, tasks failed or took longer than their usual "
                        + duration((long) baseline.mean());
    }

    /** Whether a few tasks beyond the size still have something to teach. */
    public boolean isLearning() {
        return failedAt == 0 && step < pace.longestStep;
    }

    /** {@code concurrency} includes the task. Returns what is to hear of its end, if anything is. */
    public @Nullable SlowdownSample started(long at, int concurrency, int size) {
        latestConcurrency = slowedAt == 0 ? concurrency : latestConcurrency;
        return concurrency > size && baseline.known()
                ? estimator.observe(at, concurrency, Math.max(size, proven), size)
                : null;
    }

    /**
     * Hears of any task's end.
     *
     * @param good whether it has neither failed nor been late
     * @param crowded whether tasks beyond the size may have slowed it
     * @param weight how many tasks it stands for
     */
    public void ended(long ran, boolean good, int concurrency, boolean crowded, double weight) {
        baseline.add(ran, good, concurrency, crowded);
        estimator.completed(ran, baseline.isGood(good) ? weight : 0);
    }

    /** The whole JVM has stood still, so the tasks in flight say nothing. */
    public void paused() {
        estimator.forgetTasksInFlight();
    }

    /** Moves the limit. It is {@code pressed} while tasks wait for it. */
    public void review(long now, int size, boolean pressed) {
        boolean changed = baseline.update();
        if (!baseline.known()) {
            return;
        }
        pressedAt = pressed ? now : pressedAt;
        if (now >= restUntil || changed || now - pressedAt > baseline.mean()) {
            restUntil = 0;
        }
        if (failedAt > 0 && now - pressedAt > Math.max(LEAST_MEMORY, 100 * baseline.mean())) {
            failedAt = 0;
            step = FIRST_STEP;
        }
        int borne = estimator.update(now, proven);
        helpedAt = failedAt == 0 && Math.min(proven, borne) > 1.5 * size ? now : helpedAt;
        slowedAt = !estimator.showsSlowdown() ? 0 : slowedAt == 0 ? now : slowedAt;
        if (estimator.showsGain() && estimator.rounds() >= pace.rounds) {
            raise();
        } else if (slowedAt != 0 && (proven == 0 || now - slowedAt >= LONGEST_STALL)) {
            cut(now, size);
        }
    }

    private void raise() {
        proven = Math.max(proven, estimator.concurrency());
        if (proven >= failedAt) {
            failedAt = 0;
            step = Math.min(pace.longestStep, STEP_GROWS_BY * step);
        } else {
            step = Math.max(shortestStep(), (failedAt - proven) / (4.0 * proven));
        }
        estimator.restart();
    }

    private void cut(long now, int size) {
        boolean onlyTheStep = failedAt > 0 && estimator.concurrency() > proven;
        failedAt = estimator.concurrency();
        step = shortestStep();
        proven = onlyTheStep ? proven : (int) Math.min(proven, estimator.useful());
        proven = proven < size * (1 + step) ? 0 : proven;
        double costOfAStep = step / (1 + step) * (RUNS_TO_SETTLE + estimator.rounds()) * baseline.mean();
        double forItsAge = Math.max(2 * baseline.mean(), REST_FOR_AGE * (now - helpedAt));
        restUntil = now + (long) Math.min(costOfAStep / LOSS_BUDGET, forItsAge);
        pressedAt = now;
        slowedAt = 0;
        estimator.forgetTasksInFlight();
        estimator.restart();
    }

    /** Noisy run times get a longer one: the tasks that it takes to judge a step fall with its square. */
    private double shortestStep() {
        return Math.min(0.5, 0.125 + baseline.variation() / 2);
    }
}
