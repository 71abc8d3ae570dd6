package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.SettingsLayers.Delta;
import java.io.IOException;
import java.util.List;

/** Sets and lifts the limits that the agent learns from loans that made tasks fail. They are stored like an operator's change. */
public final class LearnedLimits {
    private final Reconfigurer reconfigurer;
    private final Commits commits;
    private final ChangeLock lock;

    LearnedLimits(Reconfigurer reconfigurer, Commits commits, ChangeLock lock) {
        this.reconfigurer = reconfigurer;
        this.commits = commits;
        this.lock = lock;
    }

    /** Keeps policies from giving a pool more threads than that, for as long as it has its present size. */
    public void learn(Pool pool, int threads) {
        var unused = lock.run(Author.AGENT, () -> {
            IOException unsaved = null;
            try {
                lock.claimStore();
            } catch (IOException e) {
                unsaved = e;
            }
            commits.learn(
                    new Amendment.LearnedLimit(
                            reconfigurer.layers().nextOrder(),
                            pool.name().toString(),
                            pool.shape().size(),
                            threads),
                    unsaved);
            return CommitResult.NOTHING;
        });
    }

    public String lift(String pool, Author author) {
        String key = Amendment.LearnedLimit.keyOf(pool);
        return lock.run(
                        author,
                        () -> reconfigurer.layers().amendment(key) == null
                                ? new CommitResult(List.of(pool + " has no learned limit"), List.of())
                                : commits.commit(new Delta(List.of(), List.of(key)), author))
                .text();
    }
}
