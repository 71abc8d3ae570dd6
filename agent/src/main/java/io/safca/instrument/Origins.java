package io.safca.instrument;

import io.safca.instrument.adapter.Origin;
import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.instrument.server.KnownServer;
import io.safca.instrument.watched.WatchWeave;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out where an executor was made, and by whom. */
final class Origins {
    private static final String JDK = "the JDK";

    private static final List<Map.Entry<String, String>> LIBRARIES = List.of(
            Map.entry("com.zaxxer.hikari.", "HikariCP"),
            Map.entry("org.apache.kafka.", "Kafka"),
            Map.entry("kafka.", "Kafka"),
            Map.entry("org.apache.zookeeper.", "ZooKeeper"),
            Map.entry("org.elasticsearch.", "Elasticsearch"),
            Map.entry("org.opensearch.", "OpenSearch"),
            Map.entry("org.apache.lucene.", "Lucene"));

    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private Origins() {}

    /** Called from the executor's constructor. */
    static Origin ofCaller(Object executor) {
        StackWalker.StackFrame frame = STACK.walk(new Maker(executor.getClass()));
        if (frame == null) {
            return unknown(executor);
        }
        Class<?> maker = frame.getDeclaringClass();
        String library = libraryOf(maker);
        return new Origin(
                Naming.ofSite(maker.getName(), frame.getMethodName()),
                library != null ? library : libraryOfParts(executor),
                KnownServer.byMaker(maker.getName()),
                isIgnored(maker));
    }

    private static boolean isIgnored(Class<?> type) {
        return type.getProtectionDomain() == Origin.class.getProtectionDomain()
                || type.getName().startsWith("sun.rmi.");
    }

    /** For an executor that is older than the agent. */
    static Origin unknown(Object executor) {
        return new Origin(
                Naming.ofSite(executor.getClass().getName(), "<init>"),
                libraryOfParts(executor),
                null,
                isIgnored(factoryOf(executor)));
    }

    private static @Nullable String libraryOfParts(Object executor) {
        String library = thirdPartyOf(executor.getClass());
        return library != null ? library : thirdPartyOf(factoryOf(executor));
    }

    private static Class<?> factoryOf(Object executor) {
        return Family.of(executor).routed()
                ? ExecutorInternals.factory(executor).getClass()
                : executor.getClass();
    }

    static @Nullable String libraryOf(Class<?> maker) {
        ClassLoader loader = maker.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader() ? JDK : thirdPartyOf(maker);
    }

    private static @Nullable String thirdPartyOf(Class<?> type) {
        for (Map.Entry<String, String> library : LIBRARIES) {
            if (type.getName().startsWith(library.getKey())) {
                return library.getValue();
            }
        }
        return null;
    }

    /** Finds the first frame below the constructors of the executor and the factory methods of {@code Executors}. */
    private record Maker(Class<?> executor)
            implements Function<Stream<StackWalker.StackFrame>, StackWalker.@Nullable StackFrame> {
        @Override
        public StackWalker.@Nullable StackFrame apply(Stream<StackWalker.StackFrame> frames) {
            boolean inConstructor = false;
            for (Iterator<StackWalker.StackFrame> each = frames.iterator(); each.hasNext(); ) {
                StackWalker.StackFrame frame = each.next();
                if (frame.getMethodName().equals("<init>")
                        && frame.getDeclaringClass().isAssignableFrom(executor)) {
                    inConstructor = true;
                } else if (inConstructor
                        && !frame.getClassName().startsWith("java.util.concurrent.Executors")
                        && !frame.getClassName().equals(WatchWeave.PER_TASK)) {
                    return frame;
                }
            }
            return null;
        }
    }
}
