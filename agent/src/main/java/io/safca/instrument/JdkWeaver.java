package io.safca.instrument;

import io.safca.blind.BlindSpot;
import io.safca.blind.BlindSpots;
import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Weave;
import io.safca.thread.BackgroundTask;
import io.safca.thread.Privileged;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the JDK's sockets, which show the threads that receive requests, and with its HTTP client the hosts that tasks wait for. It also weaves {@link Throwable}, which shows a failure that a task
 * catches. Nearly every program loads these, and Advice would add a fifth of a second to its start, so each hook is one call that
 * ASM puts at the start of a method, or at the end of a constructor.
 */
public final class JdkWeaver implements ClassFileTransformer {
    private static final String HOOKS = "java/util/concurrent/SafcaJdkHooks";
    private static final String THROWABLE = "java/lang/Throwable";
    private static final String SENDS_HTTP = "sendsHttp";

    /** A hook for accepting is at its end, so that one which began before an attach is seen too. */
    private static final Map<String, Set<String>> SITES = Map.of(
            "sun/nio/ch/ServerSocketChannelImpl",
            Set.of("finishAccept:accepts"),
            "sun/nio/ch/SelectionKeyImpl",
            Set.of("readyOps:selected"),
            "sun/nio/ch/DatagramChannelImpl",
            Set.of("sourceSocketAddress:received", "beginWrite:sendsDatagram"),
            "sun/nio/ch/NioSocketImpl",
            Set.of("endAccept:accepts", "beginWrite:sends", "beginRead:awaits", "beginConnect:awaits"),
            "sun/nio/ch/SocketChannelImpl",
            Set.of("beginWrite:sends", "beginRead:awaits", "beginConnect:awaits"),
            "jdk/internal/net/http/HttpClientFacade",
            Set.of("send:" + SENDS_HTTP, "sendAsync:" + SENDS_HTTP),
            THROWABLE,
            Set.of("<init>:exceptionMade"));

    private final Instrumentation instrumentation;
    private final BlindSpots blindSpots;
    private final ClassLoader platform = ClassLoader.getPlatformClassLoader();

    private volatile boolean watchesExceptions;
    private boolean installed;

    JdkWeaver(Instrumentation instrumentation, BlindSpots blindSpots) {
        this.instrumentation = instrumentation;
        this.blindSpots = blindSpots;
    }

    void weaveLoaded(Class<?>[] types) {
        for (Class<?> type : types) {
            if (type != Throwable.class && SITES.containsKey(type.getName().replace('.', '/'))) {
                retransform(type);
            }
        }
    }

    /** Called once a pool may borrow threads. Until then, exceptions cost the application nothing. It does not wait. */
    public void watchExceptions() {
        if (!watchesExceptions) {
            watchesExceptions = true;
            watchesExceptions = new BackgroundTask(() -> retransform(Throwable.class)).request();
        }
    }

    private void retransform(Class<?> type) {
        try {
            instrumentation.retransformClasses(type);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            leaveAlone(type.getName());
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        Set<String> sites = name == null || (loader != null && loader != platform) ? null : SITES.get(name);
        if (name == null || sites == null || (name.equals(THROWABLE) && !watchesExceptions)) {
            return null;
        }
        return Privileged.<byte @Nullable []>get(() -> {
            try {
                installHooks();
                return new JdkWeave(sites).apply(bytes);
            } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
                leaveAlone(name.replace('/', '.'));
                return null;
            }
        });
    }

    private synchronized void installHooks() throws IOException, ReflectiveOperationException {
        if (!installed) {
            Bridge.define(MethodHandles.lookup(), "Jdk")
                    .getDeclaredConstructor()
                    .newInstance();
            installed = true;
        }
    }

    private void leaveAlone(String className) {
        String loss = className.equals(Throwable.class.getName())
                ? "an exception that a task catches does not stop a loan"
                : "incidents may not name a host, and a pool that a socket feeds may not be known as a request pool";
        blindSpots.report(BlindSpot.inJdk(className, loss));
    }

    private static final class JdkWeave extends Weave {
        private final Set<String> sites;

        JdkWeave(Set<String> sites) {
            super(HOOKS, sites);
            this.sites = sites;
        }

        @Override
        protected MethodVisitor weave(String name, String descriptor, MethodVisitor next) {
            for (String site : sites) {
                if (site.startsWith(name + ":")) {
                    return new Method(name, site.substring(name.length() + 1), next);
                }
            }
            return next;
        }

        private final class Method extends Sites {
            private final String hook;

            Method(String method, String hook, MethodVisitor next) {
                super(method, next);
                this.hook = hook;
            }

            @Override
            public void visitCode() {
                super.visitCode();
                if (hook.equals(SENDS_HTTP)) {
                    hookWithFirstParameter(hook);
                } else if (!method.equals("<init>")) {
                    hook(hook, "", "V");
                }
            }

            @Override
            public void visitInsn(int opcode) {
                if (opcode == Opcodes.RETURN && method.equals("<init>")) {
                    hook(hook, "", "V");
                }
                super.visitInsn(opcode);
            }
        }
    }
}
