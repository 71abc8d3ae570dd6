package io.safca.instrument.weave;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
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
import net.bytebuddy.jar.asm.commons.Remapper;

/**
 * Puts the hooks where woven code in any class loader can call them: inside {@code java.base}, under names there.
 * Appending to the boot class path would print a warning. A dispatcher extends its renamed hooks, so it is rewritten too,
 * and must never be loaded in the ordinary way.
 */
public final class Bridge {
    public static final String HOOKS = "java/util/concurrent/SafcaHooks";
    public static final String JOB_HOOKS = "java/util/concurrent/SafcaJobHooks";
    public static final String WATCH_HOOKS = "java/util/concurrent/SafcaWatchHooks";

    private static final String SOURCES = "io/safca/bridge/";

    /** Gives each class of {@code io.safca.bridge} the name that it has inside {@code java.base}. */
    public static final Remapper REMAPPER = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
            return name.startsWith(SOURCES) ? "java/util/concurrent/Safca" + name.substring(SOURCES.length()) : name;
        }
    };

    private Bridge() {}

    /** Opens packages to the agent's own class loader, and to no one else. */
    public static void open(Instrumentation instrumentation, Module module, String... packages) {
        Module agent = Bridge.class.getModule();
        Map<String, Set<Module>> closed = new HashMap<>();
        for (String name : packages) {
            if (!module.isOpen(name, agent)) {
                closed.put(name, Set.of(agent));
            }
        }
        if (!closed.isEmpty()) {
            instrumentation.redefineModule(module, Set.of(), Map.of(), closed, Set.of(), Map.of());
        }
    }

    /** Defines {@code <kind>Hooks} inside {@code java.base}, and returns {@code <kind>Dispatcher} of the lookup's package. */
    public static Class<?> define(MethodHandles.Lookup lookup, String kind) throws IOException, IllegalAccessException {
        MethodHandles.privateLookupIn(Executor.class, lookup).defineClass(renamed(SOURCES + kind + "Hooks"));
        String folder = lookup.lookupClass().getPackageName().replace('.', '/');
        return lookup.defineHiddenClass(renamed(folder + "/" + kind + "Dispatcher"), true)
                .lookupClass();
    }

    private static byte[] renamed(String name) throws IOException {
        try (InputStream in =
                Objects.requireNonNull(Bridge.class.getClassLoader().getResourceAsStream(name + ".class"))) {
            ClassWriter writer = new ClassWriter(0);

            new ClassReader(in.readAllBytes()).accept(new ClassRemapper(new StableStatics(writer), REMAPPER), 0);
            return writer.toByteArray();
        }
    }

    /** Lets the compiler take the hooks' one instance for a constant. Only the JDK's own classes may ask that. */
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
