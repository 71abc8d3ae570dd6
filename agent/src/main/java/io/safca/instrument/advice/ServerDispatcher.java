package io.safca.instrument.advice;

import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;

import io.safca.bridge.ServerHooks;
import io.safca.pool.Requests;

/** Takes the woven calls of the servers. Their advice drops whatever it throws. The bridge loads it. */
final class ServerDispatcher extends ServerHooks {
    private static final int UNKNOWN = 0;

    ServerDispatcher() {
        install(this);
    }

    @Override
    protected void onBegin(String server) {
        Requests.begins(server);
    }

    /** A response starts out as a 200, so until it is committed only another status says anything. */
    @Override
    protected void onEnd(int status, boolean committed, boolean threw) {
        boolean known = status > 0 && (committed || status != HTTP_OK);
        Requests.ends(threw ? HTTP_INTERNAL_ERROR : known ? status : UNKNOWN);
    }
}
