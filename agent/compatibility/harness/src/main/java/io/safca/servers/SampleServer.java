package io.safca.servers;

import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The sample application on one version of one server. */
public enum SampleServer {
    SPRING_BOOT(Product.TOMCAT),
    TOMCAT_9(Product.TOMCAT),
    TOMCAT_10(Product.TOMCAT),
    TOMCAT_11(Product.TOMCAT),
    TOMCAT_STANDALONE(Product.TOMCAT),
    JETTY_12_0(Product.JETTY),
    JETTY_12_1(Product.JETTY),
    UNDERTOW_2_3(Product.UNDERTOW),
    UNDERTOW_2_4(Product.UNDERTOW),
    HTTP_SERVER(Product.HTTP_SERVER),

    /** It has no request pool: its handler feeds an ordinary one. */
    NETTY(Product.NETTY);

    /** How many requests each serves at a time. */
    public static final int THREADS = 20;

    /** A JVM option for hanging every thread: Jetty's reserved ones can stay idle while requests queue. */
    public static final String NO_RESERVE = "-Dreserved=0";

    private enum Product {
        TOMCAT("TomcatSample"),
        JETTY("JettySample"),
        UNDERTOW("UndertowSample"),
        HTTP_SERVER("HttpServerSample"),
        NETTY("NettySample");

        final String main;

        Product(String main) {
            this.main = "io.safca.samples." + main;
        }
    }

    private final Product product;

    SampleServer(Product product) {
        this.product = product;
    }

    /** The name that the agent should give the pool that serves its requests. */
    String pool(int port) {
        return switch (product) {
            case TOMCAT -> "http-nio-127.0.0.1-" + port + "-exec";
            case JETTY -> "qtp";
            case UNDERTOW -> "XNIO-1-task";
            case HTTP_SERVER -> "exchange";
            case NETTY -> "blocking";
        };
    }

    /** The architectures that its request pool should support on this JDK. */
    public List<String> architectures() {
        if (product == Product.JETTY || product == Product.UNDERTOW) {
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
                JavaCommand.on(
                        JavaCommand.THIS_JDK,
                        List.of(options, "-jar", Project.ROOT + "/agent/compatibility/spring-boot/target/sample.jar"));
            case TOMCAT_STANDALONE -> {
                var script = new ProcessBuilder(
                        "sh", module + "/target/tomcat/bin/catalina.sh", "run", "-config", module + "/server.xml");
                script.environment().put("JRE_HOME", JavaCommand.THIS_JDK.toString());
                script.environment().put("CATALINA_OPTS", options);
                yield script;
            }
            default ->
                JavaCommand.on(JavaCommand.THIS_JDK, List.of(options, "-cp", module + "/target/lib/*", product.main));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
