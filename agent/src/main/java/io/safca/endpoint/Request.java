package io.safca.endpoint;

import io.safca.call.OutboundCalls;
import io.safca.limit.SlowdownSample;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One request, from the server's hook to its return from the application. The {@link Admission}'s monitor guards its fields.
 *
 * <pre>
 *   arrives ──▶ HELD ──▶ RUNNING ──▶ ENDED
 *                 └────▶ REFUSED
 * </pre>
 */
public final class Request {
    /** Where a request is. One that is admitted at once is HELD only under the monitor. */
    public enum State {
        HELD,
        RUNNING,
        REFUSED,
        ENDED
    }

    final Admission admission;
    final Endpoint endpoint;

    /** When it reached the pool, which may be long before it reached the hook. */
    final long arrivedAt;

    final Thread thread = Thread.currentThread();
    private volatile State state = State.HELD;
    long startedAt;

    /** How many of its endpoint's requests ran as it started, itself included. */
    int concurrency;

    /** Whether it was let past its endpoint's limit. */
    boolean probe;

    /** Whether it was let in ahead of an older request of its endpoint. */
    boolean overtook;

    /** Null unless its endpoint's limit is on trial. */
    @Nullable
    SlowdownSample slowdownSample;

    /** The list that it is in owns these. */
    @Nullable
    RequestList list;

    @Nullable
    Request older;

    @Nullable
    Request newer;

    /** Null unless its thread is its own and no pool's, and has made one. */
    private volatile @Nullable OutboundCalls calls;

    /** The HTTP status that it has been given so far, or 0. It belongs to its thread. */
    private int answer;

    private final boolean remoteCall;

    Request(Admission admission, Endpoint endpoint, boolean remoteCall, long arrivedAt) {
        this.remoteCall = remoteCall;
        this.admission = admission;
        this.endpoint = endpoint;
        this.arrivedAt = arrivedAt;
    }

    public State state() {
        return state;
    }

    public Thread thread() {
        return thread;
    }

    /** For one that is known to have started. */
    public long startedAt() {
        return startedAt;
    }

    public @Nullable OutboundCalls calls() {
        return calls;
    }

    /** For its own thread. */
    public OutboundCalls openCalls() {
        OutboundCalls open = calls;
        if (open == null) {
            open = new OutboundCalls();
            calls = open;
        }
        return open;
    }

    public int answer() {
        return answer;
    }

    /** An HTTP request takes none, since that would be the status of a local call which it has made. */
    public void answer(int status) {
        if (remoteCall) {
            answer = status;
        }
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Admission admission() {
        return admission;
    }

    void leaveFor(State next) {
        if (list != null) {
            list.remove(this);
        }
        boolean wakes = state == State.HELD && thread != Thread.currentThread();
        state = next;
        if (wakes) {
            try {
                LockSupport.unpark(thread);
            } catch (Throwable e) {
                // Scheduling a virtual thread takes memory. The caller must finish its change, and the thread's wait is
                // timed.
            }
        }
    }
}
