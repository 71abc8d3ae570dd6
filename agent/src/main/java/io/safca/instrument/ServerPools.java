package io.safca.instrument;

import io.safca.instrument.jetty.JettyWeave;
import org.jspecify.annotations.Nullable;

/**
 * Knows a server's request pool before its hook has seen a request: by who made it, by a job that it is given, or, after an
 * attach, by its threads. Applications use these servers' executors for their own work too, so the class alone says nothing.
 */
final class ServerPools {
    static final String JETTY = "Jetty";

    private static final String TOMCAT = "Tomcat";

    private ServerPools() {}

    static boolean isJettyAcceptor(String className) {
        return className.equals(JettyWeave.ACCEPTOR);
    }

    static @Nullable String byMaker(String className) {
        return className.equals("org.apache.tomcat.util.net.AbstractEndpoint")
                        || className.equals("org.apache.catalina.core.StandardThreadExecutor")
                ? TOMCAT
                : null;
    }

    /** For a pool that is older than the agent. */
    static @Nullable String byWorker(Family family, Thread worker) {
        if (family == Family.TOMCAT && worker.getName().matches("(https?|ajp|catalina)-.*exec-\\d+")) {
            return TOMCAT;
        }
        for (StackTraceElement frame : worker.getStackTrace()) {
            String server = byFrame(family, frame.getClassName());
            if (server != null) {
                return server;
            }
        }
        return null;
    }

    private static @Nullable String byFrame(Family family, String type) {
        return switch (family) {
            case JDK -> type.equals("sun.net.httpserver.ServerImpl$Exchange") ? "the JDK's HttpServer" : null;
            case TOMCAT -> type.equals("org.apache.tomcat.util.net.SocketProcessorBase") ? TOMCAT : null;
            case JETTY ->
                isJettyAcceptor(type) || type.equals("org.eclipse.jetty.server.internal.HttpConnection") ? JETTY : null;
            case JBOSS -> type.equals("io.undertow.server.Connectors") ? "Undertow" : null;
            case FORK_JOIN, PER_TASK -> null;
        };
    }
}
