package io.safca.loop;

import io.safca.jmx.AgentComponents;
import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.pool.failure.FailureAlarm;
import io.safca.pool.failure.FailureGuard;
import io.safca.protocol.Nanos;
import io.safca.reconfig.settings.RemedyText;
import io.safca.thread.BackgroundTask;

/** Tells of what one pool's {@link FailureGuard} has found, and puts a limit that it has proved in force. It belongs to the loop. */
final class FailureReports {
    private static final long RECALL_NEWS_EVERY = 60 * Nanos.SECOND;

    private final Pool pool;
    private final AgentComponents agent;
    private final BackgroundTask learning = new BackgroundTask(this::learn);

    private long recallToldAt = -RECALL_NEWS_EVERY;

    FailureReports(Pool pool, AgentComponents agent) {
        this.pool = pool;
        this.agent = agent;
    }

    void look(long now) {
        FailureAlarm recall = pool.guard().recall();
        if (recall != null && now - recallToldAt >= RECALL_NEWS_EVERY) {
            recallToldAt = now;
            agent.events()
                    .report(
                            pool.name().toString(),
                            Author.AGENT,
                            Event.RECALL,
                            "",
                            recall + "; the pool runs with no loan, to see whether that was why");
        }
        if (pool.guard().proof() != null) {
            learning.request(); // It writes to the disk. Meanwhile the guard keeps the limit itself.
        }
    }

    private void learn() {
        FailureAlarm proof = pool.guard().proof();
        if (proof != null) {
            int before = agent.reconfigurer().effective(pool).learnedLimit();
            int threads = pool.shape().size() + pool.standingLoan() + proof.safeLoan();
            agent.transactions().learnedLimits().learn(pool, threads);
            pool.guard().reset();
            agent.events()
                    .warn(
                            pool.name().toString(),
                            Author.AGENT,
                            Event.LEARNED_LIMIT,
                            before == 0 ? "none" : before,
                            threads,
                            proof
                                    + ", and that ended with each recall; the limit stays until the pool's size changes, or until: "
                                    + RemedyText.toLiftLimit(pool));
        }
    }
}
