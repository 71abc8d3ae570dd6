package io.safca.instrument.advice;

import io.safca.instrument.server.KnownServer;
import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Hook;
import io.safca.pool.Pools;
import io.safca.protocol.Text;
import io.safca.thread.BackgroundTask;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Weaves every {@link Hook}, into the classes that are loaded and those to come. A class is woven as it loads, so that
 * no request and no connection goes unseen. A program with no server and no data source never loads Byte Buddy.
 */
public final class AdviceWeaver implements ClassFileTransformer {
    private final Pools pools;
    private final Consumer<String> warnings;

    /** Guarded by this, as are the next two. The lock also keeps two threads from initialising Byte Buddy's classes at once. */
    private @Nullable AdviceWriter writer;

    private final Set<String> bridges = new HashSet<>();
    private final Set<String> leftAlone = new HashSet<>();

    private AdviceWeaver(Pools pools, Consumer<String> warnings) {
        this.pools = pools;
        this.warnings = warnings;
    }

    /** A class of an unknown shape is left alone, with a warning. */
    public static void install(Instrumentation instrumentation, Pools pools, Consumer<String> warnings) {
        AdviceWeaver weaver = new AdviceWeaver(pools, warnings);
        // Every class that loads from now on needs these, so they load first.
        JdbcTypes.hooksFor(new byte[0]);
        KnownServer.hooksOf("");
        instrumentation.addTransformer(weaver, true);
        for (Class<?> type : weaver.candidates(instrumentation.getAllLoadedClasses())) {
            try {
                if (instrumentation.isModifiableClass(type)) {
                    instrumentation.retransformClasses(type);
                }
            } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
                weaver.leaveAlone(type.getName(), e);
            }
        }
    }

    /** A data source, a connection or a statement may have its code from any superclass. */
    private Set<Class<?>> candidates(Class<?>[] loaded) {
        Set<Class<?>> candidates = new HashSet<>();
        for (Class<?> type : loaded) {
            if (!KnownServer.hooksOf(type.getName()).isEmpty()) {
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
            List<Hook> hooks = server || isJdk(loader) ? ofServer : JdbcTypes.hooksFor(bytes);
            return hooks.isEmpty() ? null : Privileged.get(() -> weave(hooks, server, bytes));
        } catch (Throwable e) { // The JVM would drop it with no word.
            leaveAlone(className, e);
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
                byte[] next = writer.write(hook, /* staticsToo= */ server, woven == null ? bytes : woven);
                woven = next == null ? woven : next;
            }
            if (woven == null) {
                throw new IllegalStateException("its shape is unknown; there is no place for the hook");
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
                dispatcher.getDeclaredConstructor(Pools.class).newInstance(pools);
            } else {
                dispatcher.getDeclaredConstructor().newInstance();
            }
            bridges.add(kind);
        }
    }

    private synchronized void leaveAlone(String className, Throwable cause) {
        if (leftAlone.add(className)) {
            String line = Text.plain(className) + " is left alone: " + Text.plain(String.valueOf(cause.getMessage()));
            new BackgroundTask(() -> warnings.accept(line)).request();
        }
    }
}
