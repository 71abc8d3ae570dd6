package io.safca.pool;

import io.safca.call.OutboundCalls;
import io.safca.endpoint.Request;
import io.safca.thread.ThreadFacts;
import org.jspecify.annotations.Nullable;

/** Finds the current thread's {@link OutboundCalls}. A pool's worker has them, and so has a request on a virtual thread. */
public final class CurrentCalls {
    private static final ThreadLocal<@Nullable Request> ON_OWN_THREAD = new ThreadLocal<>();

    /** Until then, virtual threads are spared the map that reading a thread-local would give each. */
    private static volatile boolean anyOnOwnThread;

    private CurrentCalls() {}

    static void belongTo(Request request) {
        if (!anyOnOwnThread) {
            anyOnOwnThread = true;
        }
        ON_OWN_THREAD.set(request);
    }

    /** Null on any other thread. */
    public static @Nullable OutboundCalls get() {
        WorkerState state = WorkerState.of(Thread.currentThread());
        if (state != null) {
            return state.openCalls().in(state.phase());
        }
        Request request = requestOnOwnThread();
        return request == null ? null : request.openCalls();
    }

    static @Nullable Request requestOnOwnThread() {
        return anyOnOwnThread && ThreadFacts.isVirtual(Thread.currentThread()) ? ON_OWN_THREAD.get() : null;
    }
}
