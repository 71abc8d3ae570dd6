package io.safca.probe.worker;

import io.safca.call.OutboundCalls;
import io.safca.call.OutboundCalls.Calls;
import io.safca.endpoint.Admission;
import io.safca.endpoint.Request;
import io.safca.pool.Pool;
import io.safca.pool.WorkerState;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread that was in one of a pool's tasks or requests a moment ago.
 *
 * @param state null for a request on a thread of its own
 * @param request null where no server's hook has seen one
 * @param startedAt 0 if that is not known
 */
record BusyWorker(
        Thread thread,
        @Nullable WorkerState state,
        long phase,
        @Nullable Request request,
        long startedAt) {
    /** It leaves out those whose requests are held. */
    static List<BusyWorker> allIn(Pool pool) {
        Admission admission = pool.requests().admission();
        IdentityHashMap<Thread, Request> requests = new IdentityHashMap<>();
        if (admission != null) {
            admission.running().forEach(request -> requests.put(request.thread(), request));
        }
        List<BusyWorker> busy = new ArrayList<>();
        for (WorkerState state : pool.workers()) {
            Thread thread = state.thread();
            long phase = state.phase();
            Request request = requests.remove(thread);
            if (thread != null && state.running() && !state.isHeld()) {
                busy.add(new BusyWorker(thread, state, phase, request, state.startedAt()));
            }
        }
        requests.forEach((thread, request) -> busy.add(new BusyWorker(thread, null, 0, request, request.startedAt())));
        return busy;
    }

    String endpoint() {
        return request == null ? "" : request.endpoint().name();
    }

    Calls calls() {
        OutboundCalls calls = state != null ? state.calls() : request != null ? request.calls() : null;
        return calls == null ? Calls.NONE : calls.read(phase);
    }

    boolean awaitsQueuedTask() {
        return state != null && state.awaitsQueuedTask();
    }
}
