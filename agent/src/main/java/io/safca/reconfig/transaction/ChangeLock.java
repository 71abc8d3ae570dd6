package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.pool.SwitchBarrier;
import io.safca.protocol.Nanos;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Runs changes one at a time. An operator's first claims the store, which another JVM may have held until now. */
final class ChangeLock {
    private static final long LONGEST_WAIT = 10 * Nanos.SECOND;

    private final ReentrantLock lock = new ReentrantLock(true);
    private final AmendmentStore store;
    private final Commits commits;
    private final Reconfigurer reconfigurer;
    private final Runnable afterChange;

    ChangeLock(AmendmentStore store, Commits commits, Reconfigurer reconfigurer, Runnable afterChange) {
        this.store = store;
        this.commits = commits;
        this.reconfigurer = reconfigurer;
        this.afterChange = afterChange;
    }

    /** Unless a rule made the change, it returns once the pools have followed. */
    CommitResult run(Author author, Supplier<CommitResult> change) {
        acquire();
        CommitResult done;
        try {
            if (author.role() == Author.Role.OPERATOR) {
                claimStore();
            }
            done = change.get();
        } catch (IOException e) {
            throw commits.unsaved(author, e);
        } finally {
            lock.unlock();
        }
        if (author.role() != Author.Role.RULE) {
            afterChange.run();
            SwitchBarrier.await(done.pools());
        }
        return done;
    }

    /** Refuses the change, where {@link #run} would wait. */
    void runUnlessBusy(Runnable change) {
        if (!lock.tryLock()) {
            throw new IllegalArgumentException("another change was under way, and a task's thread does not wait");
        }
        try {
            change.run();
        } finally {
            lock.unlock();
        }
    }

    /** For the kill switch, which waits as long as it takes. */
    void save(KillSwitch.Saving saving) throws IOException {
        lock.lock();
        try {
            claimStore();
            saving.to(store);
        } finally {
            lock.unlock();
        }
    }

    /** Under the lock. What the store held takes the place of operators' earlier amendments, but not of the mode. */
    void claimStore() throws IOException {
        List<Amendment> stored = store.claim();
        if (stored != null) {
            commits.restore(reconfigurer.layers(), stored);
            afterChange.run();
        }
    }

    /** A rule's thread may be a task's, whose interrupt is the application's to see. */
    private void acquire() {
        boolean interrupted = Thread.interrupted();
        try {
            if (lock.tryLock(LONGEST_WAIT, TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        throw new IllegalArgumentException("an earlier change is still under way, perhaps on a slow disk; try again");
    }
}
