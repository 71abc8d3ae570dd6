package io.safca.instrument.server;

import io.safca.instrument.weave.Hook;
import io.safca.pool.source.Server;
import io.safca.thread.Privileged;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The register of servers. A server's {@link ServerTraits} load with the first class of its packages, so a program without it pays nothing. */
@SuppressWarnings("ImmutableEnumChecker") // The traits load late, and have no state.
public enum KnownServer implements Server {
    TOMCAT("Tomcat", "tomcat.TomcatTraits", "org.apache.tomcat.", "org.apache.coyote.", "org.apache.catalina."),
    JETTY("Jetty", "jetty.JettyTraits", "org.eclipse.jetty."),
    UNDERTOW("Undertow", "undertow.UndertowTraits", "io.undertow.", "org.xnio."),
    HTTP_SERVER("HttpServer", "httpserver.HttpServerTraits", "sun.net.httpserver.", "com.sun.net.httpserver."),
    GRPC("gRPC", "grpc.GrpcTraits", "io.grpc.internal."),
    DUBBO("Dubbo", "dubbo.DubboTraits", "org.apache.dubbo."),
    QUARKUS("Quarkus", "quarkus.QuarkusTraits", "io.quarkus.", "org.jboss.resteasy.reactive."),
    VERTX("Vert.x", "vertx.VertxTraits", "io.vertx.");

    private static final KnownServer[] ALL = values();

    private final String title;
    private final String traitsClass;
    private final String[] packages;
    private volatile @Nullable ServerTraits traits;

    /** Whether a class that takes one of its hooks has loaded. */
    private volatile boolean serving;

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

    /** For a class that loads, or has. It is empty for nearly all. */
    public static List<Hook> hooksOf(String className) {
        KnownServer server = owning(className);
        if (server == null) {
            return List.of();
        }
        List<Hook> hooks = server.traits().hooksOf(className);
        if (!hooks.isEmpty()) {
            server.serving = true;
        }
        return hooks;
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
        List<String> stack = ServerTraits.stackOf(worker);
        for (KnownServer server : ALL) {
            if (server.traits().isWorker(executorClass, worker.getName(), stack)) {
                return server;
            }
        }
        return null;
    }

    /** The server that would give its requests to the pool of a thread with that name. */
    public static @Nullable KnownServer byThreadName(String thread) {
        for (KnownServer server : ALL) {
            if (server.traits != null && server.traits().namesPool(thread)) {
                return server;
            }
        }
        return null;
    }

    /** See {@link ServerTraits#poolName}. It is the stem itself unless a server has a better name. */
    public static @Nullable String poolName(@Nullable String stem, Thread witness) {
        for (KnownServer server : ALL) {
            String name = server.traits == null ? null : server.traits().poolName(stem, witness);
            if (name != null) {
                return name;
            }
        }
        return stem;
    }

    /** See {@link ServerTraits#rejectsWith}. */
    public static boolean isStockHandler(Class<?> handler) {
        KnownServer server = owning(handler.getName());
        return server != null && server.traits().rejectsWith(handler.getName());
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
    public boolean carriesApplicationTasks() {
        return traits().carriesApplicationTasks();
    }

    @Override
    public boolean isServing() {
        return serving;
    }

    @Override
    public boolean dispatchedToCurrentThread() {
        return traits().dispatchedToCurrentThread();
    }

    @Override
    public void watchCurrentThread(boolean watched) {
        traits().watchCurrentThread(watched);
    }

    @Override
    public boolean timesHeldRequests() {
        return traits().timesHeldRequests();
    }
}
