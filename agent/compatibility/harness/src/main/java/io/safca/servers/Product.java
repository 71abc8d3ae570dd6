package io.safca.servers;

import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A server with its sample, whatever the version: how to start it and call it, and what the agent should make of it. Its libraries are
 * in the folder of {@code agent/compatibility/runtimes} that has its name.
 */
public enum Product {
    TOMCAT("Tomcat, embedded", RequestPool.TOMCAT, "TomcatSample"),

    TOMCAT_STANDALONE("Tomcat, stand-alone", RequestPool.TOMCAT, "ServletSample") {
        @Override
        ProcessBuilder command(Path built, String options) {
            var script = new ProcessBuilder(
                    "sh", built + "/tomcat/bin/catalina.sh", "run", "-config", runtime() + "/server.xml");
            script.environment().put("JRE_HOME", JavaCommand.THIS_JDK.toString());
            script.environment().put("CATALINA_OPTS", options);
            return script;
        }
    },

    JETTY_9("Jetty", RequestPool.JETTY, "jetty9.Jetty9Sample"),
    JETTY("Jetty", RequestPool.JETTY, "JettySample"),

    JETTY_MONITORED("Jetty with `MonitoredQueuedThreadPool`", RequestPool.JETTY, "MonitoredJettySample") {
        @Override
        Path runtime() {
            return JETTY.runtime();
        }
    },

    UNDERTOW("Undertow", RequestPool.UNDERTOW, "UndertowSample"),
    BOOT_TOMCAT("Spring Boot on Tomcat", RequestPool.TOMCAT, "SpringSample"),
    BOOT_JETTY("Spring Boot on Jetty", RequestPool.JETTY, "SpringSample"),
    BOOT_UNDERTOW("Spring Boot on Undertow", RequestPool.UNDERTOW, "SpringSample"),

    /** The module {@code spring-boot} builds it, so it has no runtime. */
    BOOT_JAR("Spring Boot on Tomcat, as one jar", RequestPool.TOMCAT, "boot.BootSample") {
        @Override
        ProcessBuilder command(Path built, String options) {
            return JavaCommand.on(
                    JavaCommand.THIS_JDK,
                    List.of(options, "-jar", Project.ROOT + "/agent/compatibility/spring-boot/target/sample.jar"));
        }
    },

    HTTP_SERVER("The JDK's `HttpServer`", new RequestPool("exchange", true), "HttpServerSample"),

    /** It has no request pool: its handler feeds an ordinary one. */
    NETTY("Netty", new RequestPool("blocking", true), "NettySample"),

    GRPC("gRPC-java", new RequestPool("grpc-server", true), "GrpcSample", "GrpcCaller"),
    DUBBO("Dubbo", RequestPool.DUBBO, "DubboSample", "DubboCaller", Product.OPEN_LANG, Product.OPEN_MATH),
    DUBBO_TRIPLE(
            "Dubbo, with Triple and a queue",
            RequestPool.DUBBO,
            "DubboSample",
            "DubboCaller",
            Product.OPEN_LANG,
            Product.OPEN_MATH,
            "-Dprotocol=tri"),
    VERTX("Vert.x", RequestPool.VERTX, "VertxSample"),
    QUARKUS("Quarkus", RequestPool.QUARKUS, "QuarkusSample") {
        @Override
        ProcessBuilder command(Path built, String options) {
            return JavaCommand.on(
                    JavaCommand.THIS_JDK,
                    List.of(
                            options,
                            "-Dquarkus.http.host=127.0.0.1",
                            "-Dquarkus.http.port=${port}",
                            "-Dquarkus.thread-pool.max-threads=" + SampleServer.THREADS,
                            "-jar",
                            built + "/quarkus-app/quarkus-run.jar"));
        }
    };

    private static final String SAMPLES = "io.safca.samples.";

    /** Dubbo before 3.3 needs these on JDK 17. */
    private static final String OPEN_LANG = "--add-opens=java.base/java.lang=ALL-UNNAMED";

    private static final String OPEN_MATH = "--add-opens=java.base/java.math=ALL-UNNAMED";

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of values.
    private final RequestPool pool;

    private final String main;

    private final @Nullable String caller;

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
    private final List<String> flags;

    Product(String title, RequestPool pool, String main) {
        this(title, pool, main, null);
    }

    /**
     * @param caller the sample's {@code RemoteCaller}; null if it speaks HTTP
     * @param flags for the JVMs of both
     */
    Product(String title, RequestPool pool, String main, @Nullable String caller, String... flags) {
        this.title = title;
        this.pool = pool;
        this.main = main;
        this.caller = caller;
        this.flags = List.of(flags);
    }

    /** Its name in the manual. */
    public String title() {
        return title;
    }

    public RequestPool pool() {
        return pool;
    }

    /** Dubbo's pool has no queue. It rejects a call that finds no thread, and the sample's caller then tries again. */
    public boolean queues() {
        return this != DUBBO;
    }

    Path runtime() {
        return Runtimes.SOURCES.resolve(name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    /**
     * Runs the sample.
     *
     * @param built the {@code target} folder of one version's runtime
     * @param options a file of JVM options, as {@code @name}
     */
    ProcessBuilder command(Path built, String options) {
        return running(main, built, JavaCommand.on(JavaCommand.THIS_JDK, List.of(options)));
    }

    private ProcessBuilder running(String mainClass, Path built, ProcessBuilder java) {
        java.command().addAll(flags);
        return JavaCommand.append(java, "-cp", built + "/lib/*", SAMPLES + mainClass);
    }

    /** The server does not listen yet. */
    SampleClient client(int port, Path built, Path folder) throws IOException {
        if (caller == null) {
            return new HttpSampleClient(port);
        }
        ProcessBuilder java = JavaCommand.java("-Xmx128m", "-Dport=" + port, "-Djava.io.tmpdir=" + folder);
        return new RemoteSampleClient(running(caller, built, java)
                .redirectError(folder.resolve("caller.log").toFile()));
    }
}
