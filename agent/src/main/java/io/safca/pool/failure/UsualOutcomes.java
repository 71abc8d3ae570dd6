package io.safca.pool.failure;

import io.safca.protocol.Nanos;

/** How a pool's tasks end while no loan is out. Workers write it with no lock, and may lose an update. */
final class UsualOutcomes {
    /** A task ends too soon in under a quarter of the usual run time. Below this one, that is only noise. */
    private static final long SHORTEST_USUAL_RUN = 2 * Nanos.MILLI;

    private final FailureRate failed = new FailureRate(/* drifts= */ false);
    private final FailureRate threw = new FailureRate(/* drifts= */ false);
    private final FailureRate tooSoon = new FailureRate(/* drifts= */ true);

    private volatile float run;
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

    /** While a recall is being judged, what counts as too soon must stay as it was under the loan. */
    void learn(int signs, long ran, boolean inRecall) {
        failed.learn(FailureSign.FAILED.isIn(signs));
        threw.learn(FailureSign.THREW.isIn(signs));
        tooSoon.learn(FailureSign.TOO_SOON.isIn(signs));
        if (!FailureSign.FAILED.isIn(signs)) {
            float before = run;
            run = before == 0 ? (float) ran : before + ((float) ran - before) / 32;
        }
        if (!inRecall) {
            tooSoonBelow = run < SHORTEST_USUAL_RUN ? 0 : run / 4;
        }
    }

    void restartCounts() {
        failed.restart();
        threw.restart();
        tooSoon.restart();
    }
}
