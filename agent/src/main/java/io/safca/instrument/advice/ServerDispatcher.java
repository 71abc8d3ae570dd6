package io.safca.instrument.advice;

import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;

import io.safca.blind.BlindSpots;
import io.safca.bridge.ServerHooks;
import io.safca.endpoint.Request;
import io.safca.instrument.server.KnownServer;
import io.safca.instrument.watched.VirtualServers;
import io.safca.pool.Pools;
import io.safca.pool.Requests;
import io.safca.pool.WorkerState;
import io.safca.protocol.script.Routes;
import io.safca.thread.ThreadFacts;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Takes the woven calls of the servers. Their advice drops whatever it throws. The bridge loads it. */
final class ServerDispatcher extends ServerHooks {
    private static final int UNKNOWN = 0;

    private final VirtualServers virtualServers;
    private final MissedRequests missed;
    private final StaticFields statics = new StaticFields();

    ServerDispatcher(Pools pools, BlindSpots blindSpots) {
        this.missed = new MissedRequests(blindSpots);
        this.virtualServers = new VirtualServers(pools);
        install(this);
    }

    @Override
    protected @Nullable Object onBegin(
            String server, @Nullable String method, @Nullable String path, boolean holdable) {
        return begin(
                server, Routes.RPC.equals(method) ? null : method, path, holdable); // A client can send any method.
    }

    @Override
    protected @Nullable Object onCallBegin(String server, @Nullable String name, boolean holdable) {
        return begin(server, Routes.RPC, name, holdable);
    }

    @Override
    protected void onAnswer(int status) {
        Requests.answered(status);
    }

    private @Nullable Object begin(String server, @Nullable String method, @Nullable String path, boolean holdable) {
        try {
            Thread thread = Thread.currentThread();
            WorkerState state = WorkerState.of(thread);
            KnownServer known = KnownServer.titled(server);
            if (state == null && !ThreadFacts.isVirtual(thread)) {
                missed.onUnknownThread(known, thread);
                return null;
            }
            missed.seen(known);
            if (state != null) {
                return Requests.begins(state, known, method, path, holdable);
            }
            return path == null ? null : Requests.begins(virtualServers.poolOf(server), method, path, holdable);
        } catch (Throwable e) {
            return null; // One request goes unseen.
        }
    }

    @Override
    protected void onLinkageError(LinkageError failure) {
        missed.adviceFailed(failure);
    }

    @Override
    protected boolean refuses(@Nullable Object request) {
        return request instanceof Request known && known.state() == Request.State.REFUSED;
    }

    /** A response starts out as a 200, so until it is committed only another status says anything. */
    @Override
    protected void onEnd(@Nullable Object request, int status, boolean committed, boolean threw) {
        boolean known = status > 0 && (committed || status != HTTP_OK);
        Requests.ends(
                WorkerState.of(Thread.currentThread()),
                (Request) request,
                threw ? HTTP_INTERNAL_ERROR : known ? status : UNKNOWN);
    }

    @Override
    protected AtomicReference<@Nullable Object> onStaticOf(Class<?> type) {
        return statics.get(type);
    }
}
