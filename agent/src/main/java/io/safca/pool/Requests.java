package io.safca.pool;

import io.safca.endpoint.Admission;
import io.safca.endpoint.Request;
import io.safca.pool.source.Server;
import io.safca.protocol.Nanos;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Takes a request through the server's hook, on its own thread. The caller catches what these methods throw. */
public final class Requests {
    private static final long REVIEW_EVERY = Nanos.SECOND;

    private Requests() {}

    /**
     * On a pool's worker. Returns once the request runs or has been refused; null if it is part of an earlier one, and so not counted.
     * {@link #ends} must follow even if this throws.
     *
     * @param path null for a request that has been in the application before
     */
    public static @Nullable Request begins(
            WorkerState state, Server server, @Nullable String method, @Nullable String path, boolean holdable) {
        if (!state.outcome.enterRequest(server)) {
            return null;
        }
        if (path == null) {
            state.outcome.requestBegins(null);
            return null;
        }
        PoolRequests requests = state.pool().requests();
        if (requests.admission() == null) {
            requests.hazards().servedBy(server);
        }
        requests.hazards().requestArrives();
        Admission admission = requests.openAdmission();
        long now = Nanos.now();
        Request request = admission.arrive(method, path, now - state.takeQueueWait(), holdable, now);
        try {
            if (request.state() == Request.State.HELD) {
                holdWorker(state, server, request);
            }
            state.outcome.request = request;
            state.outcome.requestBegins(admission.rules().choosesLimits() ? request.endpoint() : null);
        } catch (Throwable e) {
            admission.release(request, now);
            state.pool().fault(e);
        }
        return request;
    }

    private static void holdWorker(WorkerState state, Server server, Request request) {
        Pool pool = state.pool();
        state.held = true;
        pool.workerCounts().goOffDuty(state);
        try {
            server.watchCurrentThread(false);
            pool.loopSignal().raiseIfSuspended();
            pool.staffing().staff();
            await(pool, request);
        } finally {
            pool.workerCounts().goOnDuty(state);
            state.resume(Nanos.now());
            server.watchCurrentThread(true);
        }
    }

    /** On a thread that is the request's own, and belongs to no executor. */
    public static Request begins(Pool pool, @Nullable String method, String path, boolean holdable) {
        long now = Nanos.now();
        pool.loopSignal().raiseIfSuspended();
        Request request = pool.requests().openAdmission().arrive(method, path, now, holdable, now);
        try {
            await(pool, request);
            CurrentCalls.belongTo(request);
        } catch (Throwable e) {
            request.admission().release(request, now);
        }
        return request;
    }

    /**
     * An interrupt is the application's to answer, so it ends the wait, and stays set. One from {@code shutdownNow} keeps the request out of
     * the application, since that would have taken it from the queue.
     */
    private static void await(Pool pool, Request request) {
        while (request.state() == Request.State.HELD) {
            if (Thread.currentThread().isInterrupted()) {
                if (pool.adapter().isShutdown()) {
                    request.admission().abandon(request);
                } else {
                    request.admission().release(request, Nanos.now());
                }
                return;
            }
            LockSupport.parkNanos(request.admission(), REVIEW_EVERY);
            if (request.state() == Request.State.HELD) {
                long now = Nanos.now();
                request.admission().reviewUnlessDoneSince(now - REVIEW_EVERY, now);
            }
        }
    }

    /** The current thread's request has got that status, in a server that does not show it at the hook. */
    public static void answered(int status) {
        WorkerState state = WorkerState.of(Thread.currentThread());
        Request request = state != null ? state.outcome.request : CurrentCalls.requestOnOwnThread();
        if (request != null) {
            request.answer(status);
        }
    }

    /** The thread is back from the application, or was kept out of it. The HTTP status is 0 if the answer comes later. */
    public static void ends(@Nullable WorkerState state, @Nullable Request request, int atHook) {
        Admission.Ending ending = null;
        int status =
                request == null || request.answer() == 0 || Admission.isFailure(atHook) ? atHook : request.answer();
        try {
            if (request == null) {
                ending = Admission.Ending.UNKNOWN;
            } else if (request.state() == Request.State.RUNNING) {
                ending = request.admission().end(request, status, Nanos.now());
            }
        } finally {
            if (state != null) {
                state.outcome.leaveRequest(Admission.isFailure(status), ending);
            }
        }
    }
}
