package io.safca.servers;

import static io.safca.servers.SampleServer.Tier.EVERY_JDK;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The table of servers: each line is the sample on one version of one server. */
public enum SampleServer {
    TOMCAT_9(Product.TOMCAT, "9.0.125", EVERY_JDK),
    TOMCAT_10(Product.TOMCAT, "10.1.63", EVERY_JDK),
    TOMCAT_11(Product.TOMCAT, "11.0.29", EVERY_JDK),
    TOMCAT_STANDALONE(Product.TOMCAT_STANDALONE, "11.0.24", EVERY_JDK),

    JETTY_12_0(Product.JETTY, "12.0.42", EVERY_JDK),
    JETTY_12_1(Product.JETTY, "12.1.15", EVERY_JDK),

    UNDERTOW_2_3(Product.UNDERTOW, "2.3.27.Final", EVERY_JDK),
    UNDERTOW_2_4(Product.UNDERTOW, "2.4.4.Final", EVERY_JDK),

    SPRING_BOOT(Product.BOOT_JAR, "3.5.16", EVERY_JDK),

    HTTP_SERVER(Product.HTTP_SERVER, "That of the JDK", EVERY_JDK),
    NETTY(Product.NETTY, "4.2.21.Final", EVERY_JDK);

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
        return product.pool().architectures();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
