package io.safca.incident;

import io.safca.model.Assessment;
import io.safca.model.Sample;
import io.safca.protocol.state.Verdict;
import java.util.List;

/**
 * One look at a pool, with what an incident needs beside the sample.
 *
 * @param loan the threads that policies and pins have borrowed, with those that stand in for held workers
 * @param refused the late requests that were refused since the last look
 * @param slowEndpoints their names
 */
record Observation(Sample sample, Assessment assessment, int loan, long refused, List<String> slowEndpoints) {
    /** On virtual threads nothing fills up, so this many requests of slow endpoints count as pressure. */
    private static final int MANY_SLOW = 10;

    /** The pool's size is then no limit that a request could meet. */
    private static final int NO_SIZE = 100_000;

    /** Whether the pool's own threads are too few at this moment. A verdict lingers, and so cannot say when trouble ended. */
    boolean underPressure() {
        return sample.workWaits()
                || losesWork()
                || sample.slowEndpoints().held() > 0
                || sample.running().size() > sample.workers().size()
                || pilesUp()
                || (assessment.verdict() == Verdict.FAULTY && assessment.stuck() > 0);
    }

    boolean losesWork() {
        return sample.counts().rejected() + refused > 0;
    }

    private boolean pilesUp() {
        return sample.workers().size() >= NO_SIZE && sample.slowEndpoints().running() >= MANY_SLOW;
    }

    Verdict verdict() {
        if (assessment.verdict() == Verdict.HEALTHY && pilesUp()) {
            return sample.slowEndpoints().stalled() ? Verdict.FAULTY : Verdict.DOWNSTREAM;
        }
        return assessment.verdict();
    }

    boolean troubled() {
        return verdict().isTrouble();
    }

    int busy() {
        return Math.max(sample.running().size(), sample.slowEndpoints().running());
    }

    /** Whether slow, held and stuck tasks alone would fill the bare pool. */
    boolean wouldBeBlocked() {
        return assessment.stuck() + sample.slowEndpoints().held()
                >= sample.workers().size();
    }
}
