package io.safca.pool.failure;

import io.safca.protocol.Nanos;

/** How a pool's tasks end while no loan is out. Workers write it with no lock, and may lose an update. */
final class UsualOutcomes {
    /** A task ends too soon in under a quarter of the usual run time. Below this one, that is only noise. */
    private static final long SHORTEST_USUAL_RUN = 2 * Nanos.MILLI;

    private static final int MEMORY = 32;
    private static final int OUTLIER_IS_LONGER_BY = 4;

    private final FailureRate failed = new FailureRate(/* drifts= */ false);
    private final FailureRate threw = new FailureRate(/* drifts= */ false);
    private final FailureRate tooSoon = new FailureRate(/* drifts= */ true);

    private volatile int tasks;
    private volatile float run;

    /** A pause of the JVM, or a few stuck tasks, must not make the healthy ones look too short. */
    private volatile float cappedRun;

    private volatile float tooSoonBelow;

    FailureRate rate(FailureSign sign) {
        return sign == FailureSign.FAILED ? failed : sign == FailureSign.THREW ? threw : tooSoon;
    }

    long run() {
        return (long) run;
    }

    boolean isTooSoon(long ran) {
        return ran < tooSoonBelow;
    }

    boolean isSuccess(int signs) {
        return !FailureSign.TOO_SOON.isIn(signs)
                && !isTelling(signs, FailureSign.FAILED)
                && !isTelling(signs, FailureSign.THREW);
    }

    private boolean isTelling(int signs, FailureSign sign) {
        return sign.isIn(signs) && !rate(sign).isRoutine();
    }

    /**
     * While a recall is being judged, what counts as too soon must stay as it was under the loan. Of the tasks that began before a loan, only
     * the long ones end {@code underLoan}, so those teach no run time.
     */
    void learn(int signs, long ran, boolean underLoan, boolean inRecall) {
        failed.learn(FailureSign.FAILED.isIn(signs));
        threw.learn(FailureSign.THREW.isIn(signs));
        tooSoon.learn(FailureSign.TOO_SOON.isIn(signs));
        if (!FailureSign.FAILED.isIn(signs) && !underLoan) {
            float before = run;
            int seen = Math.min(MEMORY, tasks + 1);
            float typical = cappedRun;
            float capped = seen == 1
                    ? (float) ran
                    : Math.min((float) ran, OUTLIER_IS_LONGER_BY * Math.max(typical, SHORTEST_USUAL_RUN / 4f));
            tasks = seen;
            run = before + ((float) ran - before) / seen;
            cappedRun = typical + (capped - typical) / seen;
        }
        if (!inRecall) {
            tooSoonBelow = cappedRun < SHORTEST_USUAL_RUN ? 0 : cappedRun / 4;
        }
    }

    void restartCounts() {
        failed.restart();
        threw.restart();
        tooSoon.restart();
    }
}
