package io.safca.policy.evidence;

import io.safca.model.Sample.Finished;

/**
 * How long the pool's tasks take, and how often they fail, when no loan is out. It learns in batches and remembers a few
 * hundred tasks. A batch whose geometric mean is clearly another replaces the memory: the workload has changed. One slow
 * outlier, which would move an arithmetic mean as far, does not.
 */
public final class Baseline {
    private static final int BATCH = 20;
    private static final int MEMORY = 600;
    private static final double MOST_VARIATION = 3;
    private static final double LEAST_SHIFT = Math.log(1.25);

    private Sums known = new Sums();
    private Sums batch = new Sums();

    void add(Finished task) {
        batch.add(task);
        if (batch.count < BATCH) {
            return;
        }
        double shift = Math.abs(batch.meanLog() - known.meanLog());
        if (!known() || shift > LEAST_SHIFT + 5 * batch.logDeviation() / Math.sqrt(BATCH)) {
            known = batch;
        } else {
            known.absorb(batch, Math.min(1, (MEMORY - BATCH) / known.count));
        }
        batch = new Sums();
    }

    /** Whether the pool has a history. Nothing below means anything until it has. */
    public boolean known() {
        return known.count > 0;
    }

    public double mean() {
        return known.runs / known.count;
    }

    /** The deviation over the mean. */
    public double variation() {
        return Math.min(MOST_VARIATION, Math.sqrt(Math.max(0, known.squares / known.count / (mean() * mean()) - 1)));
    }

    /** How far off the mean may be, as a share of it: two standard errors. */
    public double doubt() {
        return 2 * variation() / Math.sqrt(known.count);
    }

    double meanLog() {
        return known.meanLog();
    }

    double logDeviation() {
        return known.logDeviation();
    }

    public double failureShare() {
        return known.failures / known.count;
    }

    private static final class Sums {
        double count;
        double runs;
        double squares;
        double logs;
        double logSquares;
        double failures;

        void add(Finished task) {
            double ran = (double) Math.max(1, task.ran());
            double log = Math.log(ran);
            count++;
            runs += ran;
            squares += ran * ran;
            logs += log;
            logSquares += log * log;
            failures += task.failed() ? 1 : 0;
        }

        void absorb(Sums other, double keep) {
            count = keep * count + other.count;
            runs = keep * runs + other.runs;
            squares = keep * squares + other.squares;
            logs = keep * logs + other.logs;
            logSquares = keep * logSquares + other.logSquares;
            failures = keep * failures + other.failures;
        }

        double meanLog() {
            return logs / count;
        }

        double logDeviation() {
            return Math.sqrt(Math.max(0, logSquares / count - meanLog() * meanLog()));
        }
    }
}
