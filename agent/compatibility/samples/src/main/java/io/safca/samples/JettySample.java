package io.safca.samples;

import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Embedded Jetty. Its acceptor and selector live in the request pool, which is larger by those two. */
public final class JettySample extends Handler.Abstract {
    private final Endpoints endpoints = new Endpoints();

    public static void main(String[] args) throws Exception {
        var threads = new QueuedThreadPool(Endpoints.THREADS + 2);
        threads.setReservedThreads(Integer.getInteger("reserved", threads.getReservedThreads()));
        var server = new Server(threads);
        var connector = new ServerConnector(server, /* acceptors= */ 1, /* selectors= */ 1);
        connector.setHost(Endpoints.HOST);
        connector.setPort(Endpoints.PORT);
        connector.setAcceptQueueSize(1000);
        server.addConnector(connector);
        server.setHandler(new JettySample());
        server.setStopAtShutdown(true);
        server.start();
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        SampleResponse answer = endpoints.serve(Request.getPathInContext(request));
        response.setStatus(answer.status());
        Content.Sink.write(response, true, answer.body(), callback);
        return true;
    }
}
