package io.safca.instrument;

import io.safca.pool.Pools;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/**
 * Puts {@code Hooks} where woven code in any class loader can call it: inside {@code java.base}, under a name there.
 * Appending to the boot class path would print a warning. {@link Dispatcher} extends the renamed class, so it is renamed
 * too, and must never be loaded in the ordinary way.
 */
final class Bridge {
    static final String HOOKS = "java/util/concurrent/SafcaHooks";

    private static final String HOOKS_SOURCE = "io/safca/bridge/Hooks";
    private static final String DISPATCHER = "io/safca/instrument/Dispatcher";

    private Bridge() {}

    /** Opens two packages of the JDK to the agent's own class loader, and to no one else. */
    static void open(Instrumentation instrumentation) {
        Set<Module> agent = Set.of(Bridge.class.getModule());
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of(),
                Map.of("java.util.concurrent", agent, "java.lang", agent),
                Set.of(),
                Map.of());
    }

    static void install(Pools pools, Adoption adoption) throws IOException, ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandles.privateLookupIn(Executor.class, lookup).defineClass(renamed(HOOKS_SOURCE));
        lookup.defineHiddenClass(renamed(DISPATCHER), true)
                .lookupClass()
                .getDeclaredConstructor(Pools.class, Adoption.class)
                .newInstance(pools, adoption);
    }

    private static byte[] renamed(String name) throws IOException {
        try (InputStream in =
                Objects.requireNonNull(Bridge.class.getClassLoader().getResourceAsStream(name + ".class"))) {
            ClassWriter writer = new ClassWriter(0);
            SimpleRemapper remapper = new SimpleRemapper(Opcodes.ASM9, HOOKS_SOURCE, HOOKS);
            new ClassReader(in.readAllBytes()).accept(new ClassRemapper(new StableStatics(writer), remapper), 0);
            return writer.toByteArray();
        }
    }

    /** Lets the compiler take the one instance of {@code Hooks} for a constant. Only the JDK's own classes may ask that. */
    private static final class StableStatics extends ClassVisitor {
        StableStatics(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
            FieldVisitor field = super.visitField(access, name, descriptor, signature, value);
            if ((access & Opcodes.ACC_STATIC) != 0) {
                field.visitAnnotation("Ljdk/internal/vm/annotation/Stable;", true)
                        .visitEnd();
            }
            return field;
        }
    }
}
