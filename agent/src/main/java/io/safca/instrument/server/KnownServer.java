package io.safca.instrument.server;

import io.safca.instrument.weave.Hook;
import io.safca.pool.source.Server;
import io.safca.thread.Privileged;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The register of servers. A server's {@link ServerTraits} load with the first class of its packages, so a program without it pays nothing. */
@SuppressWarnings("ImmutableEnumChecker") // The traits load late, and have no state.
public enum KnownServer implements Server {
    TOMCAT("Tomcat", "tomcat.TomcatTraits", "org.apache.tomcat.", "org.apache.coyote.", "org.apache.catalina."),
    JETTY("Jetty", "jetty.JettyTraits", "org.eclipse.jetty."),
    UNDERTOW("Undertow", "undertow.UndertowTraits", "io.undertow.", "org.xnio."),
    HTTP_SERVER("HttpServer", "httpserver.HttpServerTraits", "sun.net.httpserver.", "com.sun.net.httpserver.");

    private static final KnownServer[] ALL = values();

    private final String title;
    private final String traitsClass;
    private final String[] packages;
    private volatile @Nullable ServerTraits traits;

    /**
     * @param title what its advice calls it too
     * @param packages those of its classes and its tasks
     */
    KnownServer(String title, String traitsClass, String... packages) {
        this.title = title;
        this.traitsClass = traitsClass;
        this.packages = packages;
    }

    public static KnownServer titled(String title) {
        for (KnownServer server : ALL) {
            if (server.title.equals(title)) {
                return server;
            }
        }
        throw new IllegalArgumentException(title);
    }

    /** Empty for nearly every class. */
    public static List<Hook> hooksOf(String className) {
        KnownServer server = owning(className);
        return server == null ? List.of() : server.traits().hooksOf(className);
    }

    /** The server for whose requests that class makes its executors. */
    public static @Nullable KnownServer byMaker(String className) {
        KnownServer server = owning(className);
        return server != null && server.traits().makesPool(className) ? server : null;
    }

    /** The server whose request pool is the one that gets this housekeeping job. */
    public static @Nullable KnownServer byJob(Object job) {
        String className = job.getClass().getName();
        KnownServer server = owning(className);
        return server != null && server.traits().marksPool(className) ? server : null;
    }

    /** For a pool that is older than the agent. */
    public static @Nullable KnownServer byWorker(String executorClass, Thread worker) {
        List<String> stack = new ArrayList<>();
        for (StackTraceElement frame : worker.getStackTrace()) {
            stack.add(frame.getClassName());
        }
        for (KnownServer server : ALL) {
            if (server.traits().isWorker(executorClass, worker.getName(), stack)) {
                return server;
            }
        }
        return null;
    }

    public static @Nullable KnownServer owning(String className) {
        for (KnownServer server : ALL) {
            if (server.owns(className)) {
                return server;
            }
        }
        return null;
    }

    private boolean owns(String className) {
        for (String prefix : packages) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private ServerTraits traits() {
        ServerTraits loaded = traits;
        if (loaded == null) {
            loaded = Privileged.get(this::loadTraits);
            traits = loaded;
        }
        return loaded;
    }

    private ServerTraits loadTraits() {
        try {
            return Class.forName(KnownServer.class.getPackageName() + "." + traitsClass)
                    .asSubclass(ServerTraits.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(traitsClass, e);
        }
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public boolean submits(Object task) {
        return owns(task.getClass().getName());
    }

    @Override
    public boolean timesHeldRequests() {
        return traits().timesHeldRequests();
    }
}
