package io.safca.servers;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The sample application on one version of one server. */
public enum Sample {
    SPRING_BOOT(Family.TOMCAT),
    TOMCAT_9(Family.TOMCAT),
    TOMCAT_10(Family.TOMCAT),
    TOMCAT_11(Family.TOMCAT),
    TOMCAT_STANDALONE(Family.TOMCAT),
    JETTY_12_0(Family.JETTY),
    JETTY_12_1(Family.JETTY),
    UNDERTOW_2_3(Family.UNDERTOW),
    UNDERTOW_2_4(Family.UNDERTOW),
    HTTP_SERVER(Family.HTTP_SERVER),

    /** It has no request pool: its handler feeds an ordinary one. */
    NETTY(Family.NETTY);

    /** How many requests each serves at a time. */
    public static final int THREADS = 20;

    /** A JVM option for hanging every thread: Jetty's reserved ones can stay idle while requests queue. */
    public static final String NO_RESERVE = "-Dreserved=0";

    private enum Family {
        TOMCAT("TomcatSample"),
        JETTY("JettySample"),
        UNDERTOW("UndertowSample"),
        HTTP_SERVER("HttpServerSample"),
        NETTY("NettySample");

        final String main;

        Family(String main) {
            this.main = "io.safca.samples." + main;
        }
    }

    private final Family family;

    Sample(Family family) {
        this.family = family;
    }

    /** The name that the agent should give the pool that serves its requests. */
    String pool(int port) {
        return switch (family) {
            case TOMCAT -> "http-nio-127.0.0.1-" + port + "-exec";
            case JETTY -> "qtp";
            case UNDERTOW -> "XNIO-1-task";
            case HTTP_SERVER -> "exchange";
            case NETTY -> "blocking";
        };
    }

    /** The architectures that its request pool should support on this JDK. */
    public List<String> architectures() {
        if (family == Family.JETTY || family == Family.UNDERTOW) {
            return List.of("HSHA", "ELASTIC");
        }
        return Runtime.version().feature() < 21
                ? List.of("HSHA", "DTC", "LF", "ELASTIC")
                : List.of("HSHA", "DTC", "LF", "ELASTIC", "VIRTUAL");
    }

    /** @param options a file of JVM options, as {@code @name} */
    ProcessBuilder command(String options) {
        Path module = Project.ROOT.resolve("agent/compatibility/runtimes/" + this);
        return switch (this) {
            case SPRING_BOOT ->
                new ProcessBuilder(
                        Project.JAVA, options, "-jar", Project.ROOT + "/agent/compatibility/spring-boot/target/sample.jar");
            case TOMCAT_STANDALONE -> {
                var script = new ProcessBuilder(
                        "sh", module + "/target/tomcat/bin/catalina.sh", "run", "-config", module + "/server.xml");
                script.environment().put("JRE_HOME", System.getProperty("java.home"));
                script.environment().put("CATALINA_OPTS", options);
                yield script;
            }
            default -> new ProcessBuilder(Project.JAVA, options, "-cp", module + "/target/lib/*", family.main);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
