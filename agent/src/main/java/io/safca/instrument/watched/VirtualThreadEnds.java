package io.safca.instrument.watched;

import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Weave;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the JDK's register of the virtual threads that belong to no executor. That is the one place which sees such a thread's task end
 * without wrapping it. It is woven only once Spring has started such a thread, so that no other program pays for it.
 */
final class VirtualThreadEnds implements ClassFileTransformer {
    private static final String ROOT = "jdk.internal.vm.ThreadContainers$RootContainer$";

    /** A system property chooses between them. */
    private static final List<String> CONTAINERS =
            List.of(ROOT + "TrackingRootContainer", ROOT + "CountingRootContainer");

    private final Set<Class<?>> woven = ConcurrentHashMap.newKeySet();

    private VirtualThreadEnds() {}

    /** False if this JDK has no place for the hook. */
    static boolean watch(Instrumentation instrumentation) {
        VirtualThreadEnds weaver = new VirtualThreadEnds();
        try {
            Class<?>[] containers = CONTAINERS.stream()
                    .map(name -> Objects.requireNonNull(Reflection.classBeside(Thread.class, name)))
                    .toArray(Class<?>[]::new);
            instrumentation.addTransformer(weaver, true);
            instrumentation.retransformClasses(containers);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            return false;
        }
        return weaver.woven.size() == CONTAINERS.size();
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null || !CONTAINERS.contains(redefined.getName())) {
            return null;
        }
        byte[] hooked = new ExitWeave().apply(bytes);
        woven.add(redefined);
        return hooked;
    }

    private static final class ExitWeave extends Weave {
        ExitWeave() {
            super(Bridge.WATCH_HOOKS, Set.of("onExit:virtualThreadEnds"));
        }

        @Override
        protected MethodVisitor weave(String name, String descriptor, MethodVisitor next) {
            if (!isRequired(name)) {
                return next;
            }
            return new Sites(name, next) {
                @Override
                public void visitCode() {
                    super.visitCode();
                    mv.visitVarInsn(Opcodes.ALOAD, 1);
                    call("virtualThreadEnds", "(" + OBJECT + ")V");
                }
            };
        }
    }
}
