package io.safca.servers;

import static io.safca.servers.SampleServer.Tier.ALL;
import static io.safca.servers.SampleServer.Tier.CI;
import static io.safca.servers.SampleServer.Tier.EVERY_JDK;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The table of servers: each line is the sample on one version of one server. */
public enum SampleServer {
    TOMCAT_9_0_1(Product.TOMCAT, "9.0.1", ALL),
    TOMCAT_9_0_50(Product.TOMCAT, "9.0.50", CI), // The last whose executor is a subclass of the JDK's.
    TOMCAT_9_0_52(Product.TOMCAT, "9.0.52", ALL),
    TOMCAT_9(Product.TOMCAT, "9.0.125", EVERY_JDK),
    TOMCAT_10_0_0(Product.TOMCAT, "10.0.0", ALL),
    TOMCAT_10_0(Product.TOMCAT, "10.0.27", ALL),
    TOMCAT_10_1_0(Product.TOMCAT, "10.1.0", ALL),
    TOMCAT_10(Product.TOMCAT, "10.1.63", ALL),
    TOMCAT_11_0_0(Product.TOMCAT, "11.0.0", ALL),
    TOMCAT_11(Product.TOMCAT, "11.0.30", EVERY_JDK),
    TOMCAT_STANDALONE(Product.TOMCAT_STANDALONE, "11.0.24", EVERY_JDK),

    JETTY_9_4_20(Product.JETTY_9, "9.4.20.v20190813", EVERY_JDK), // The last that the agent leaves alone.
    JETTY_9_4_21(
            Product.JETTY_9, "9.4.21.v20190926", ALL), // This and the next three count a leaving worker in four ways.
    JETTY_9_4_22(Product.JETTY_9, "9.4.22.v20191022", ALL),
    JETTY_9_4(Product.JETTY_9, "9.4.58.v20250814", EVERY_JDK),
    JETTY_10_0_0(Product.JETTY_9, "10.0.0", ALL),
    JETTY_10_0_6(Product.JETTY_9, "10.0.6", ALL), // The first with AdaptiveExecutionStrategy.
    JETTY_10_0_15(Product.JETTY_9, "10.0.15", ALL), // The first that evicts.
    JETTY_10(Product.JETTY_9, "10.0.26", ALL),
    JETTY_11_0_0(Product.JETTY_9, "11.0.0", CI),
    JETTY_11(Product.JETTY_9, "11.0.26", ALL),
    JETTY_12_0_0(Product.JETTY, "12.0.0", ALL),
    JETTY_12_0_18(Product.JETTY, "12.0.18", ALL), // The last whose queue gives its array's room as its capacity.
    JETTY_12_0_19(Product.JETTY, "12.0.19", ALL),
    JETTY_12_0(Product.JETTY, "12.0.42", ALL),
    JETTY_12_1_0(Product.JETTY, "12.1.0", ALL), // Its strategy runs tasks in a static method.
    JETTY_12_1(Product.JETTY, "12.1.16", EVERY_JDK),
    JETTY_MONITORED_12_0_0(Product.JETTY_MONITORED, "12.0.0", CI),
    JETTY_MONITORED(Product.JETTY_MONITORED, "12.1.16", ALL),

    UNDERTOW_2_1_0(Product.UNDERTOW, "2.1.0.Final", ALL),
    UNDERTOW_2_2(Product.UNDERTOW, "2.2.41.Final", ALL),
    UNDERTOW_2_3_0(Product.UNDERTOW, "2.3.0.Final", CI),
    UNDERTOW_2_3(Product.UNDERTOW, "2.3.27.Final", EVERY_JDK),
    UNDERTOW_2_4_0(Product.UNDERTOW, "2.4.0.Final", ALL),
    UNDERTOW_2_4(Product.UNDERTOW, "2.4.4.Final", EVERY_JDK),
    JBOSS_THREADS_2_4(Product.UNDERTOW, "2.2.41.Final", ALL, "org.jboss.threads:jboss-threads:2.4.0.Final"),
    JBOSS_THREADS_3_2(Product.UNDERTOW, "2.2.41.Final", ALL, "org.jboss.threads:jboss-threads:3.2.0.Final"),
    JBOSS_THREADS_3_6(Product.UNDERTOW, "2.3.27.Final", ALL, "org.jboss.threads:jboss-threads:3.6.1.Final"),
    JBOSS_THREADS_3_8(Product.UNDERTOW, "2.3.27.Final", ALL, "org.jboss.threads:jboss-threads:3.8.0.Final"),
    JBOSS_THREADS_3_12(Product.UNDERTOW, "2.4.4.Final", ALL, "org.jboss.threads:jboss-threads:3.12.0"),

    BOOT_TOMCAT_2_7(Product.BOOT_TOMCAT, "2.7.18", ALL),
    BOOT_TOMCAT_3_0(Product.BOOT_TOMCAT, "3.0.13", ALL),
    BOOT_TOMCAT_3_1(Product.BOOT_TOMCAT, "3.1.12", ALL),
    BOOT_TOMCAT_3_2(Product.BOOT_TOMCAT, "3.2.12", ALL),
    BOOT_TOMCAT_3_3(Product.BOOT_TOMCAT, "3.3.13", ALL),
    BOOT_TOMCAT_3_4(Product.BOOT_TOMCAT, "3.4.13", ALL),
    BOOT_TOMCAT_3_5(Product.BOOT_TOMCAT, "3.5.16", ALL),
    BOOT_TOMCAT_4_0(Product.BOOT_TOMCAT, "4.0.11", ALL),
    BOOT_TOMCAT_4_1(Product.BOOT_TOMCAT, "4.1.4", ALL),
    BOOT_TOMCAT_4_2(Product.BOOT_TOMCAT, "4.2.1", CI),

    BOOT_JETTY_2_7(Product.BOOT_JETTY, "2.7.18", ALL),
    BOOT_JETTY_3_0(Product.BOOT_JETTY, "3.0.13", ALL, "jakarta.servlet:jakarta.servlet-api:5.0.0"),
    BOOT_JETTY_3_1(Product.BOOT_JETTY, "3.1.12", CI, "jakarta.servlet:jakarta.servlet-api:5.0.0"),
    BOOT_JETTY_3_2(Product.BOOT_JETTY, "3.2.12", ALL),
    BOOT_JETTY_3_3(Product.BOOT_JETTY, "3.3.13", ALL),
    BOOT_JETTY_3_4(Product.BOOT_JETTY, "3.4.13", ALL),
    BOOT_JETTY_3_5(Product.BOOT_JETTY, "3.5.16", ALL),
    BOOT_JETTY_4_0(Product.BOOT_JETTY, "4.0.10", ALL),
    BOOT_JETTY_4_1(Product.BOOT_JETTY, "4.1.3", ALL),
    BOOT_JETTY_4_2(Product.BOOT_JETTY, "4.2.1", ALL),

    BOOT_UNDERTOW_2_7(Product.BOOT_UNDERTOW, "2.7.18", CI),
    BOOT_UNDERTOW_3_0(Product.BOOT_UNDERTOW, "3.0.13", ALL),
    BOOT_UNDERTOW_3_1(Product.BOOT_UNDERTOW, "3.1.12", ALL),
    BOOT_UNDERTOW_3_2(Product.BOOT_UNDERTOW, "3.2.12", ALL),
    BOOT_UNDERTOW_3_3(Product.BOOT_UNDERTOW, "3.3.13", ALL),
    BOOT_UNDERTOW_3_4(Product.BOOT_UNDERTOW, "3.4.13", ALL),
    BOOT_UNDERTOW_3_5(Product.BOOT_UNDERTOW, "3.5.16", ALL),

    SPRING_BOOT(Product.BOOT_JAR, "3.5.16", EVERY_JDK),

    HTTP_SERVER(Product.HTTP_SERVER, "The JDK's own", EVERY_JDK),
    NETTY(Product.NETTY, "4.2.21.Final", EVERY_JDK),

    GRPC_1_40(Product.GRPC, "1.40.1", ALL),
    GRPC_1_60(Product.GRPC, "1.60.1", ALL),
    GRPC_1_85(Product.GRPC, "1.85.1", CI),

    DUBBO_2_7(Product.DUBBO, "2.7.23", ALL),
    DUBBO_3_1(Product.DUBBO, "3.1.11", ALL),
    DUBBO_3_2(Product.DUBBO, "3.2.19", ALL),
    DUBBO_3_3(Product.DUBBO, "3.3.7", CI),
    DUBBO_TRIPLE_3_2(Product.DUBBO_TRIPLE, "3.2.19", ALL, "com.google.protobuf:protobuf-java:3.25.5"),
    DUBBO_TRIPLE_3_3(Product.DUBBO_TRIPLE, "3.3.7", CI),

    VERTX_4_0(Product.VERTX, "4.0.3", ALL),
    VERTX_4_5(Product.VERTX, "4.5.27", ALL),
    VERTX_5_0(Product.VERTX, "5.0.12", ALL),
    VERTX_5_2(Product.VERTX, "5.2.3", CI),

    QUARKUS_3_15(Product.QUARKUS, "3.15.7", ALL, "io.quarkus:quarkus-rest:3.15.7"),
    QUARKUS_3_33(Product.QUARKUS, "3.33.2", CI, "io.quarkus:quarkus-rest:3.33.2"),
    QUARKUS_3_33_CLASSIC(Product.QUARKUS, "3.33.2", ALL, "io.quarkus:quarkus-resteasy:3.33.2");

    /** How many requests each serves at a time. */
    public static final int THREADS = 20;

    /** A JVM option for hanging every thread: Jetty's reserved ones can stay idle while requests queue. */
    public static final String NO_RESERVE = "-Dreserved=0";

    /** Which runs include a line. Each has the lines of those before it. */
    enum Tier {
        /** {@code .ci/run}, on each of its JDKs. */
        EVERY_JDK,

        /** {@code .ci/run}, on the default JDK. */
        CI,

        /** {@code agent/compatibility/run}. */
        ALL
    }

    private final Product product;
    private final String version;
    private final Tier tier;

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
    private final List<String> overrides;

    /** @param overrides libraries to use in place of those that the version brings, as {@code group:artifact:version} */
    SampleServer(Product product, String version, Tier tier, String... overrides) {
        this.product = product;
        this.version = version;
        this.tier = tier;
        this.overrides = List.of(overrides);
    }

    /** The choice is {@code every-jdk}, {@code ci}, {@code all}, or a regular expression for names, such as {@code jetty-9.*}. */
    public static List<SampleServer> selected(String choice) {
        Predicate<SampleServer> chosen = switch (choice) {
            case "every-jdk" -> server -> server.tier == Tier.EVERY_JDK;
            case "ci" -> server -> server.tier != Tier.ALL;
            case "all" -> server -> true;
            default -> server -> server.toString().matches(choice);
        };
        List<SampleServer> servers = Stream.of(values()).filter(chosen).toList();
        if (servers.isEmpty()) {
            throw new IllegalArgumentException(choice + " matches none of " + List.of(values()));
        }
        return servers;
    }

    public Product product() {
        return product;
    }

    public String version() {
        return version;
    }

    public List<String> overrides() {
        return overrides;
    }

    /** The architectures that its request pool should support on this JDK. */
    public List<String> architectures() {
        return product.pool().architectures().stream()
                .filter(each -> product.queues() || !each.equals("LF"))
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
