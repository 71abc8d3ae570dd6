package io.safca.servers;

import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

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
    NETTY("Netty", new RequestPool("blocking", true), "NettySample");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of values.
    private final RequestPool pool;

    private final String main;

    Product(String title, RequestPool pool, String main) {
        this.title = title;
        this.pool = pool;
        this.main = "io.safca.samples." + main;
    }

    /** Its name in the manual. */
    public String title() {
        return title;
    }

    public RequestPool pool() {
        return pool;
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
        return JavaCommand.on(JavaCommand.THIS_JDK, List.of(options, "-cp", built + "/lib/*", main));
    }

    /** The server does not listen yet. */
    SampleClient client(int port) {
        return new HttpSampleClient(port);
    }
}
