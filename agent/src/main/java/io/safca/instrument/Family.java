package io.safca.instrument;

import io.safca.blind.BlindSpot;
import io.safca.blind.Software;
import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.instrument.adapter.Origin;
import io.safca.instrument.jboss.JbossAdapter;
import io.safca.instrument.jboss.JbossWeave;
import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.instrument.jdk.ExecutorWeave;
import io.safca.instrument.jetty.JettyAdapter;
import io.safca.instrument.jetty.JettyWeave;
import io.safca.instrument.server.KnownServer;
import io.safca.instrument.tomcat.TomcatAdapter;
import io.safca.instrument.watched.ForkJoinAdapter;
import io.safca.instrument.watched.WatchWeave;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The register of executor families: the classes that are woven for each, and its adapter. */
enum Family {
    JDK(ExecutorInternals.JDK),
    TOMCAT(ExecutorInternals.TOMCAT),
    JETTY(JettyWeave.POOL, JettyWeave.RUNNER, JettyWeave.STRATEGY, JettyWeave.OLD_STRATEGY),
    JBOSS(JbossWeave.POOL, JbossWeave.BODY, JbossWeave.TASK, JbossWeave.WAITER),
    FORK_JOIN("java.util.concurrent.ForkJoinPool", WatchWeave.FORK_JOIN_QUEUE, WatchWeave.FORK_JOIN_THREAD),
    PER_TASK(WatchWeave.PER_TASK),
    SPRING(WatchWeave.SPRING);

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable one.
    private final List<String> classNames;

    Family(String... classNames) {
        this.classNames = List.of(classNames);
    }

    /** The executor's. */
    String className() {
        return classNames.get(0);
    }

    /** The classes that are woven, in the versions that have them. */
    List<String> woven() {
        return this == FORK_JOIN ? classNames.subList(1, classNames.size()) : classNames;
    }

    /** Whether its workers ask the router for each task. */
    boolean routed() {
        return this == JDK || this == TOMCAT;
    }

    static Family of(Object executor) {
        return Objects.requireNonNull(named(baseOf(executor.getClass())));
    }

    /** The family's own class, of which {@code type} may be a subclass. An old Tomcat's executor is the JDK's. */
    static Class<?> baseOf(Class<?> type) {
        Class<?> base = null;
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            base = named(each) == null ? base : each;
        }
        return Objects.requireNonNull(base, "not an executor");
    }

    private static @Nullable Family named(Class<?> type) {
        for (Family family : values()) {
            if (family.className().equals(type.getName())) {
                return family;
            }
        }
        return null;
    }

    /** Null where a class is to stay as it is. Throws if its shape is unknown. */
    byte @Nullable [] weave(String className, byte[] bytes) {
        return switch (this) {
            case JDK, TOMCAT -> ExecutorWeave.weave(bytes, this == TOMCAT);
            case JETTY -> JettyWeave.weave(className, bytes);
            case JBOSS -> JbossWeave.weave(className, bytes);
            case FORK_JOIN, PER_TASK -> new WatchWeave(className).apply(bytes);
            case SPRING -> Runtime.version().feature() < 21 ? null : new WatchWeave(className).apply(bytes);
        };
    }

    /** What an operator hears where a class loader has a version of the family that the agent does not know. */
    BlindSpot unknownIn(@Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        String software = switch (this) {
            case TOMCAT -> KnownServer.TOMCAT.title();
            case JETTY -> KnownServer.JETTY.title();
            case JBOSS -> "jboss-threads";
            case SPRING -> "Spring";
            case JDK, FORK_JOIN, PER_TASK -> null;
        };
        return software == null
                ? BlindSpot.inJdk(className(), "such executors are not measured or lent threads")
                : BlindSpot.unknownExecutor(Software.of(software, className(), loader, domain), className());
    }

    FamilyAdapter adapt(Object executor, Origin origin) {
        return switch (this) {
            case JDK, TOMCAT -> TomcatAdapter.of(executor, origin);
            case JETTY -> JettyAdapter.of(executor);
            case JBOSS -> JbossAdapter.of(executor);
            case FORK_JOIN -> ForkJoinAdapter.of(executor);
            case PER_TASK, SPRING -> throw new IllegalArgumentException("such executors share their site's pool");
        };
    }
}
