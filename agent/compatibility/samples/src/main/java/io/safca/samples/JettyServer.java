package io.safca.samples;

import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Starts any Jetty from 9.4 on. */
public final class JettyServer {
    /** Its acceptor and selector live in the request pool, which is larger by those two. */
    public static final int THREADS = Endpoints.THREADS + 2;

    private JettyServer() {}

    public static void start(QueuedThreadPool threads, Handler handler) throws Exception {
        threads.setReservedThreads(Integer.getInteger("reserved", threads.getReservedThreads()));
        var server = new Server(threads);
        var connector = new ServerConnector(server, /* acceptors= */ 1, /* selectors= */ 1);
        connector.setHost(Endpoints.HOST);
        connector.setPort(Endpoints.PORT);
        connector.setAcceptQueueSize(1000);
        server.addConnector(connector);
        server.setHandler(handler);
        server.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            checkCounts(threads);
            LifeCycle.stop(server);
        }));
    }

    /** One count gives both the idle threads and the queued jobs. A thread that has left and is miscounted shifts it for good. */
    private static void checkCounts(QueuedThreadPool threads) {
        if (threads.getIdleThreads() > threads.getThreads() || threads.getQueueSize() > THREADS) {
            System.out.println("the pool is miscounted: " + threads);
        }
    }
}
