package io.safca.pool;

import io.safca.pool.source.Receiver;
import io.safca.pool.source.Server;
import io.safca.protocol.state.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a pool serves requests: it is a known server's, or its tasks come from a dedicated {@link Receiver}. Such a task
 * raises a score by one, and any other lowers it by four, so a pool that also takes other work is no request pool. That also
 * holds for a JDK executor that a server shares with the application. What the
 * pool's own workers submit does not count. Submitters write the score with no lock, and may lose an update.
 */
public final class TaskSource {
    private static final int FIRST_PROOF = 2;

    /** The highest score, which a pool must reach again once it has lost its kind. */
    private static final int FULL_PROOF = 32;

    private static final int OTHER_TASK = 4;

    private final Pool pool;

    private volatile @Nullable Server server;

    /** The pool becomes this one's, once it serves. */
    private volatile @Nullable Server expected;

    /** This one's hook runs on the pool's workers only because they are its event loops or its callers. */
    private volatile @Nullable Server passing;

    private volatile boolean reportsRequests;
    private volatile boolean servesRequests;
    private volatile int score;
    private volatile int proof = FIRST_PROOF;

    TaskSource(Pool pool) {
        this.pool = pool;
    }

    /** Null unless it is a known server's. */
    public @Nullable Server server() {
        return server;
    }

    /** The pool is the one to which that server gives its requests. */
    public void belongsTo(Server owner) {
        if (server == null) {
            score = FULL_PROOF;
            servesRequests = true;
            server = owner;
            pool.reshape();
        }
    }

    /** The pool is the one to which that server would give its requests, if it took any. */
    public void expect(Server owner) {
        expected = owner;
        if (owner.isServing()) {
            belongsTo(owner);
        }
    }

    /** It is true before the pool's shape shows it. */
    public boolean servesRequests() {
        return servesRequests;
    }

    /** False if the request is none of this pool's. */
    boolean requestFrom(Server owner) {
        if (!reportsRequests && owner != passing) {
            if (owner.dispatchedToCurrentThread()) {
                belongsTo(owner);
                reportsRequests = true;
            } else {
                passing = owner;
            }
        }
        return reportsRequests && owner != passing;
    }

    /** Whether the task says nothing of the application, unless a server's hook reports a request in it. */
    boolean isHousekeeping(@Nullable Object task) {
        Server known = server;
        return reportsRequests
                && known != null
                && !known.carriesApplicationTasks()
                && (task == null || known.submits(task));
    }

    /** On the submitter's thread. The task is null where the executor does not say which it is. */
    void submitted(@Nullable Object task) {
        Server known = server;
        Server candidate = expected;
        if (known == null && candidate != null) {
            expect(candidate);
            return;
        }
        if (known != null && (task == null || !pool.adapter().isGeneralPurpose())) {
            return;
        }
        Receiver receiver = Receiver.current();
        if (known == null && receiver == null && score == 0) {
            return;
        }
        WorkerState worker = WorkerState.of(Thread.currentThread());
        if (worker != null && worker.pool() == pool) {
            return;
        }
        boolean request = (receiver != null && worker == null && receiver.passesOn())
                || (known != null && task != null && known.submits(task));
        int next = Math.max(0, Math.min(FULL_PROOF, score + (request ? 1 : -OTHER_TASK)));
        score = next;
        if (servesRequests ? next == 0 : next >= proof) {
            servesRequests = next > 0;
            proof = FULL_PROOF;
            pool.reshape();
        }
    }

    /** A shape that shows no sign of being guarded, with the kind that its tasks give it. */
    PoolShape classify(PoolShape shape) {
        Server known = server;
        boolean unsized = known != null && !shape.hasSize();
        if ((shape.kind() != Kind.ORDINARY && !unsized) || !servesRequests) {
            return shape;
        }
        String reason = known != null
                ? "it runs the requests of " + known.title() + (unsized ? ", and " + shape.reason() : "")
                : "its tasks come from a thread that receives on a listening socket";
        return new PoolShape(shape.core(), shape.size(), shape.capacity(), shape.reach(), Kind.REQUEST, reason);
    }
}
