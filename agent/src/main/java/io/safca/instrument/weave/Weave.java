package io.safca.instrument.weave;

import static net.bytebuddy.jar.asm.Opcodes.ACC_BRIDGE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ASM9;
import static net.bytebuddy.jar.asm.Opcodes.GETFIELD;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Inserts calls to the bridge into one class. It adds no member, so the class keeps its shape and can be woven after it
 * has loaded. Advice cannot replace a call inside a method, and would take longer to load than a small program takes to
 * run.
 */
public abstract class Weave extends ClassVisitor {
    public static final String OBJECT = "Ljava/lang/Object;";
    public static final String RUNNABLE = "Ljava/lang/Runnable;";
    public static final String QUEUE = "Ljava/util/concurrent/BlockingQueue;";
    public static final String THREAD = "Ljava/lang/Thread;";

    /** Among the required, the field by which an inner class reaches its executor. */
    public static final String OUTER = "this$0";

    private final String hooks;
    private final Set<String> required;
    private final Set<String> placed = new HashSet<>();
    private String className = "";
    private @Nullable String outer;

    /** @param required the class's shape: each hook that must find a place, as {@code method:hook}, and each field that is read */
    protected Weave(String hooks, Set<String> required) {
        super(ASM9);
        this.hooks = hooks;
        this.required = required;
    }

    /** Whether the class has a method of that name, by which a family tells its versions apart. */
    protected static boolean declares(byte[] bytes, String method) {
        Set<String> methods = new HashSet<>();
        ClassVisitor lister = new ClassVisitor(ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                methods.add(name);
                return null;
            }
        };
        new ClassReader(bytes).accept(lister, ClassReader.SKIP_CODE);
        return methods.contains(method);
    }

    public final byte[] apply(byte[] bytes) {
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        className = reader.getClassName();
        cv = writer;
        reader.accept(this, 0);
        if (!placed.containsAll(required)) {
            Set<String> missing = new TreeSet<>(required);
            missing.removeAll(placed);
            throw new IllegalStateException("its shape is unknown; there is no place for " + missing);
        }
        return writer.toByteArray();
    }

    /** The visitor for a method that takes hooks; {@code next} for any other. */
    protected abstract MethodVisitor weave(String name, String descriptor, MethodVisitor next);

    /** Whether that method's hooks need no {@code this}. */
    protected boolean mayBeStatic(String method) {
        return false;
    }

    protected final boolean isRequired(String method) {
        for (String each : required) {
            if (each.startsWith(method + ":")) {
                return true;
            }
        }
        return false;
    }

    @Override
    public final FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
        placed.add(name);
        outer = name.equals(OUTER) ? descriptor : outer;
        return super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public final MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
        int skipped = mayBeStatic(name) ? ACC_BRIDGE : ACC_STATIC | ACC_BRIDGE;
        return (access & skipped) == 0 ? weave(name, descriptor, next) : next;
    }

    /** One method. What a subclass adds goes straight to {@code mv}. */
    public abstract class Sites extends MethodVisitor {
        protected final String method;

        protected Sites(String method, MethodVisitor next) {
            super(ASM9, next);
            this.method = method;
        }

        /** Names a call that this method makes. */
        protected final String site(String owner, String name) {
            return method + " calls " + (owner.endsWith("/BlockingQueue") ? "queue." : "") + name;
        }

        protected final boolean isPlaced(String hook) {
            return placed.contains(method + ":" + hook);
        }

        protected final void loadField(String name, String descriptor) {
            mv.visitVarInsn(ALOAD, 0);
            mv.visitFieldInsn(GETFIELD, className, name, descriptor);
        }

        /** Calls a hook with the arguments that are on the stack, and then the executor. */
        protected final void hook(String hook, String arguments, String result) {
            if (outer == null) {
                mv.visitVarInsn(ALOAD, 0);
            } else {
                loadField(OUTER, outer);
            }
            call(hook, "(" + arguments + OBJECT + ")" + result);
        }

        protected final void hookWithFirstParameter(String hook) {
            mv.visitVarInsn(ALOAD, 1);
            hook(hook, OBJECT, "V");
        }

        protected final void hookWithThis(String hook) {
            mv.visitVarInsn(ALOAD, 0);
            hook(hook, OBJECT, "V");
        }

        protected final void call(String hook, String descriptor) {
            mv.visitMethodInsn(INVOKESTATIC, hooks, hook, descriptor, false);
            found(hook);
        }

        /** Notes that this method has a required part of the shape. */
        protected final void found(String part) {
            placed.add(method + ":" + part);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + 3, maxLocals);
        }
    }
}
