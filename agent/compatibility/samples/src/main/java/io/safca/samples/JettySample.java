package io.safca.samples;

import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Embedded Jetty 12. */
public final class JettySample extends Handler.Abstract {
    private final Endpoints endpoints = new Endpoints();

    public static void main(String[] args) throws Exception {
        JettyServer.start(new QueuedThreadPool(JettyServer.THREADS), new JettySample());
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        SampleResponse answer = endpoints.serve(Request.getPathInContext(request));
        response.setStatus(answer.status());
        Content.Sink.write(response, true, answer.body(), callback);
        return true;
    }
}
