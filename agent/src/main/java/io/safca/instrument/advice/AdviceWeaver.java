package io.safca.instrument.advice;

import io.safca.blind.BlindSpot;
import io.safca.blind.BlindSpots;
import io.safca.blind.Software;
import io.safca.instrument.server.KnownServer;
import io.safca.instrument.server.UnmanagedServers;
import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Hook;
import io.safca.pool.Pools;
import io.safca.thread.Privileged;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Weaves every {@link Hook}, into the classes that are loaded and those to come. A class is woven as it loads, so that
 * no request and no connection goes unseen. A program with no server and no data source never loads Byte Buddy.
 */
public final class AdviceWeaver implements ClassFileTransformer {
    private final Pools pools;
    private final BlindSpots blindSpots;

    /** Guarded by this, as is the next. The lock also keeps two threads from initialising Byte Buddy's classes at once. */
    private @Nullable AdviceWriter writer;

    private final Set<String> bridges = new HashSet<>();

    private AdviceWeaver(Pools pools, BlindSpots blindSpots) {
        this.pools = pools;
        this.blindSpots = blindSpots;
    }

    /** A class of an unknown shape is left alone, as a blind spot. So is a well-known server that has no hook. */
    public static void install(Instrumentation instrumentation, Pools pools, BlindSpots blindSpots) {
        AdviceWeaver weaver = new AdviceWeaver(pools, blindSpots);
        // Every class that loads from now on needs these, so they load first.
        JdbcTypes.hooksFor(new byte[0]);
        KnownServer.hooksOf("");
        UnmanagedServers.includes("");
        instrumentation.addTransformer(weaver, true);
        for (Class<?> type : weaver.candidates(instrumentation.getAllLoadedClasses())) {
            try {
                if (instrumentation.isModifiableClass(type)) {
                    instrumentation.retransformClasses(type);
                }
            } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
                weaver.leaveAlone(type.getName());
            }
        }
    }

    /** A data source, a connection or a statement may have its code from any superclass. */
    private Set<Class<?>> candidates(Class<?>[] loaded) {
        Set<Class<?>> candidates = new HashSet<>();
        for (Class<?> type : loaded) {
            if (!KnownServer.hooksOf(type.getName()).isEmpty() || UnmanagedServers.includes(type.getName())) {
                candidates.add(type);
            } else if (!isJdk(type.getClassLoader()) && JdbcTypes.includes(type)) {
                for (Class<?> each = type; each != null && !isJdk(each.getClassLoader()); each = each.getSuperclass()) {
                    candidates.add(each);
                }
            }
        }
        return candidates;
    }

    private static boolean isJdk(@Nullable ClassLoader loader) {
        return loader == null;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (name == null) {
            return null;
        }
        String className = name.replace('/', '.');
        try {
            List<Hook> ofServer = KnownServer.hooksOf(className);
            boolean server = !ofServer.isEmpty();
            if (server || UnmanagedServers.includes(className)) {
                Privileged.run(() -> meet(className, loader, domain));
            }
            List<Hook> hooks = server || isJdk(loader) ? ofServer : JdbcTypes.hooksFor(bytes);
            return hooks.isEmpty() ? null : Privileged.get(() -> weave(hooks, server, bytes));
        } catch (Throwable e) { // The JVM would drop it with no word.
            leaveAlone(className);
            return null;
        }
    }

    private synchronized byte[] weave(List<Hook> hooks, boolean server, byte[] bytes) {
        if (writer == null) {
            writer = new AdviceWriter();
        }
        try {
            installBridge(server);
            byte[] woven = null;
            for (Hook hook : hooks) {
                byte[] next = writer.write(hook, server, woven == null ? bytes : woven);
                woven = next == null ? woven : next;
            }
            if (woven == null) {
                throw new IllegalStateException("no hook has its method");
            }
            return woven;
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void installBridge(boolean server) throws IOException, ReflectiveOperationException {
        String kind = server ? "Server" : "Jdbc";
        if (!bridges.contains(kind)) {
            Class<?> dispatcher = Bridge.define(MethodHandles.lookup(), kind);
            if (server) {
                dispatcher.getDeclaredConstructor(Pools.class, BlindSpots.class).newInstance(pools, blindSpots);
            } else {
                dispatcher.getDeclaredConstructor().newInstance();
            }
            bridges.add(kind);
        }
    }

    private void meet(String className, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        KnownServer server = KnownServer.owning(className);
        if (server == null) {
            blindSpots.report(UnmanagedServers.blindSpot(className, loader, domain));
        } else {
            blindSpots.meet(Software.of(server.title(), className, loader, domain));
        }
    }

    private void leaveAlone(String className) {
        KnownServer server = KnownServer.owning(className);
        blindSpots.report(
                server == null || KnownServer.hooksOf(className).isEmpty()
                        ? BlindSpot.unknownJdbcClass(className)
                        : BlindSpot.unknownHook(blindSpots.server(server.title())));
    }
}
