package io.safca.benchmarks.incidents.trial;

import java.time.Duration;

/**
 * What became of a request. Times count from the start of the load.
 *
 * @param status zero if no answer came
 */
record Exchange(PlannedRequest request, long sentNanos, int status, long answeredNanos) {
    static final Duration DEADLINE = Duration.ofSeconds(1);

    static Exchange unanswered(PlannedRequest request, long sentNanos) {
        return new Exchange(request, sentNanos, 0, 0);
    }

    /** Counted from the planned arrival, so that a stall of the generator hides nothing. */
    boolean inTime() {
        return status == 200 && answeredNanos - request.dueNanos() <= DEADLINE.toNanos();
    }

    /** The rivals refuse with 429, and the agent with 503. */
    boolean refused() {
        return status == 429 || status == 503;
    }

    /** The service tried, and a dependency refused it or timed out. */
    boolean failed() {
        return status != 0 && status != 200 && !refused();
    }

    double sendLagMillis() {
        return (sentNanos - request.dueNanos()) / 1e6;
    }
}
