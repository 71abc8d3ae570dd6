package io.safca.pool;

import io.safca.pool.source.Receiver;
import io.safca.pool.source.Server;

/**
 * Notices where a request that is held at the hook would fare worse than one that waits in the queue. Threads write its score with no
 * lock, and may lose an update.
 */
public final class HoldingHazards {
    private static final int HIGHEST_SCORE = 32;

    private final Pool pool;

    /** A look at the queue raises it by two, and a request lowers it by one, so that a gauge's rare looks count for nothing. */
    private volatile int score;

    private volatile boolean timesResponses;

    HoldingHazards(Pool pool) {
        this.pool = pool;
    }

    void servedBy(Server server) {
        timesResponses = server.timesHeldRequests();
    }

    /** An application that looks at the queue for most requests may be shedding load by its length, which held requests are missing from. */
    public void queueAsked() {
        int before = score;
        if (before >= HIGHEST_SCORE || pool.requests().admission() == null) {
            return;
        }
        WorkerState worker = WorkerState.of(Thread.currentThread());
        // Tomcat's executor asks for its own queue, on the submitter's thread, whenever that is full.
        if (worker != null
                ? worker.pool() == pool
                : Receiver.current() != null && pool.adapter().isGeneralPurpose()) {
            score = before + 2;
        }
    }

    void requestArrives() {
        int before = score;
        if (before > 0) {
            score = before - 1;
        }
    }

    /** Where a server sheds its overload, holding that instead could make every request late. */
    public boolean any() {
        return timesResponses || pool.shape().shedsRequests() || score > HIGHEST_SCORE / 2;
    }
}
