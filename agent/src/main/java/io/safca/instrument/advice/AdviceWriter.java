package io.safca.instrument.advice;

import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Hook;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.MethodList;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.StackSize;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;
import net.bytebuddy.matcher.ElementMatcher;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/**
 * Copies advice into a class. Byte Buddy loads with this class, and no sooner.
 *
 * <p>It drives {@link Advice} directly, since Byte Buddy's builders take twice as long to load. It reads only the class
 * at hand and the agent's own, and knows any other type by its name. So it never calls or keeps the application's class
 * loader.
 */
final class AdviceWriter {
    /** Passes on what a server's advice suppresses. */
    private static final Advice.ExceptionHandler REPORT =
            new Advice.ExceptionHandler.Simple(new StackManipulation.Simple((method, context) -> {
                String hooks = Bridge.REMAPPER.map("io/safca/bridge/ServerHooks");
                method.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, "adviceFailed", "(Ljava/lang/Throwable;)V", false);
                return StackSize.SINGLE.toDecreasingSize();
            }));

    private final ClassFileLocator agent = ClassFileLocator.ForClassLoader.of(AdviceWriter.class.getClassLoader());
    private final TypePool agentTypes = typesOf(agent);
    private final Map<String, Advice> parsed = new HashMap<>();

    /** Null if the class has no place for the hook. It adds no member, so a loaded class can take it too. */
    byte @Nullable [] write(Hook hook, boolean server, byte[] bytes) throws IOException {
        ClassReader reader = new ClassReader(bytes);
        String name = reader.getClassName().replace('/', '.');
        TypePool types = typesOf(ClassFileLocator.Simple.of(name, bytes));
        TypeDescription type = types.describe(name).resolve();
        ElementMatcher<MethodDescription> places = method -> !method.isAbstract()
                && !method.isNative()
                && (server || !method.isStatic())
                && hook.goesAround(method.getInternalName(), method.getDescriptor());
        MethodList<?> methods = type.getDeclaredMethods().filter(places);
        if (methods.isEmpty()) {
            return null;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor weaver = adviceOf(hook)
                .withExceptionHandler(server ? REPORT : Advice.ExceptionHandler.Default.SUPPRESSING)
                .on(places)
                .wrap(type, writer, contextOf(type, bytes), types, type.getDeclaredFields(), methods, 0, 0);
        reader.accept(weaver, 0);
        return writer.toByteArray();
    }

    /** The advice, calling the hooks by the names that they have inside {@code java.base}, and the server's classes by theirs. */
    private Advice adviceOf(Hook hook) throws IOException {
        String name = hook.advice();
        Advice advice = parsed.get(name);
        if (advice == null) {
            ClassWriter renamed = new ClassWriter(0);
            ClassVisitor onServer = new ClassRemapper(renamed, new SimpleRemapper(Opcodes.ASM9, hook.standIns()));
            new ClassReader(agent.locate(name).resolve()).accept(new ClassRemapper(onServer, Bridge.REMAPPER), 0);
            advice = Advice.to(
                    agentTypes.describe(name).resolve(), ClassFileLocator.Simple.of(name, renamed.toByteArray()));
            parsed.put(name, advice);
        }
        return advice;
    }

    private static Implementation.Context contextOf(TypeDescription type, byte[] bytes) {
        ClassFileVersion version = ClassFileVersion.ofClassFile(bytes);
        return Implementation.Context.Disabled.Factory.INSTANCE.make(
                type,
                new AuxiliaryType.NamingStrategy.Suffixing("unused"),
                TypeInitializer.None.INSTANCE,
                version,
                version,
                version.isAtLeast(ClassFileVersion.JAVA_V6)
                        ? Implementation.Context.FrameGeneration.GENERATE
                        : Implementation.Context.FrameGeneration.DISABLED);
    }

    private static TypePool typesOf(ClassFileLocator locator) {
        TypePool caught = new TypePool.Explicit(
                Map.of(Throwable.class.getName(), TypeDescription.ForLoadedType.of(Throwable.class)));
        return new TypePool.Default.WithLazyResolution(
                new TypePool.CacheProvider.Simple(), locator, TypePool.Default.ReaderMode.FAST, caught);
    }
}
