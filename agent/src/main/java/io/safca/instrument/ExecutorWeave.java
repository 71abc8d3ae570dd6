package io.safca.instrument;

import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ARETURN;
import static net.bytebuddy.jar.asm.Opcodes.ASM9;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.GETFIELD;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.ISTORE;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;

/**
 * Inserts the calls to {@code Hooks} into an executor's bytes. It adds no member, branch or local variable, so the class
 * keeps its shape and its frames. Advice cannot replace a call inside a method, and would take longer to load than a small
 * program takes to run.
 */
final class ExecutorWeave extends ClassVisitor {
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String RUNNABLE = "Ljava/lang/Runnable;";
    private static final String QUEUE = "Ljava/util/concurrent/BlockingQueue;";
    private static final String FULL_CONSTRUCTOR = "ThreadFactory;Ljava/util/concurrent/RejectedExecutionHandler;)V";

    /** The executor's shape: every hook must find its place, as {@code method:hook}. */
    private static final Set<String> REQUIRED = Set.of(
            "<init>:constructed",
            "setCorePoolSize:reshaped",
            "setMaximumPoolSize:reshaped",
            "setRejectedExecutionHandler:reshaped",
            "execute:triedCoreWorker",
            "execute:askedIfRunning",
            "execute:offer",
            "reject:rejecting",
            "addWorker:workerLimit",
            "addWorker:workerMade",
            "addWorkerFailed:workerGone",
            "runWorker:workerStarts",
            "getTask:withLoan",
            "getTask:take",
            "getTask:poll",
            "getTask:mayLeave",
            "getTask:handOver",
            "processWorkerExit:workerEnds",
            "processWorkerExit:workerGone",
            "tryTerminate:terminating");

    private final Set<String> placed = new HashSet<>();

    private ExecutorWeave(ClassVisitor next) {
        super(ASM9, next);
    }

    static byte[] apply(byte[] executor) {
        ClassReader reader = new ClassReader(executor);
        ClassWriter writer = new ClassWriter(reader, 0);
        ExecutorWeave weave = new ExecutorWeave(writer);
        reader.accept(weave, 0);
        if (!weave.placed.containsAll(REQUIRED)) {
            Set<String> missing = new TreeSet<>(REQUIRED);
            missing.removeAll(weave.placed);
            throw new IllegalStateException("its shape is unknown; there is no place for " + missing);
        }
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
        for (String required : REQUIRED) {
            if (required.startsWith(name + ":") && (!name.equals("<init>") || descriptor.endsWith(FULL_CONSTRUCTOR))) {
                return new Method(name, next);
            }
        }
        return next;
    }

    private final class Method extends MethodVisitor {
        private final String method;

        Method(String method, MethodVisitor next) {
            super(ASM9, next);
            this.method = method;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            switch (method) {
                case "reject" -> hook("rejecting", "", "V");
                case "runWorker" -> workerHook("workerStarts");
                case "addWorkerFailed" -> workerHook("workerGone");
                case "processWorkerExit" -> {
                    super.visitVarInsn(ILOAD, 2);
                    hook("workerEnds", "Z", "Z");
                    super.visitVarInsn(ISTORE, 2);
                }
                default -> {}
            }
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            super.visitFieldInsn(opcode, owner, name, descriptor);
            if (opcode == GETFIELD && (name.equals("corePoolSize") || name.equals("maximumPoolSize"))) {
                switch (method) {
                    case "addWorker" -> hook("workerLimit", "I", "I");
                    case "getTask" -> hook("withLoan", "I", "I");
                    default -> {}
                }
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            String site = method + " calls " + (owner.endsWith("/BlockingQueue") ? "queue." : "") + name;
            if (replace(site)) {
                return;
            }
            switch (site) {
                case "getTask calls decrementWorkerCount", "getTask calls compareAndDecrementWorkerCount" ->
                    hook("mayLeave", "", "V");
                case "processWorkerExit calls tryTerminate" -> workerHook("workerGone");
                case "tryTerminate calls terminated" -> hook("terminating", "", "V");
                default -> {}
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (site.equals("execute calls addWorker") && !placed.contains("execute:triedCoreWorker")) {
                hook("triedCoreWorker", "Z", "Z");
            } else if (site.equals("execute calls isRunning") && !placed.contains("execute:askedIfRunning")) {
                hook("askedIfRunning", "Z", "Z");
            } else if (site.equals("addWorker calls <init>") && owner.endsWith("$Worker")) {
                super.visitInsn(DUP);
                super.visitVarInsn(ALOAD, 1);
                hook("workerMade", OBJECT + RUNNABLE, "V");
            }
        }

        private boolean replace(String site) {
            switch (site) {
                case "execute calls queue.offer" -> hook("offer", QUEUE + OBJECT, "Z");
                case "getTask calls queue.take" -> hook("take", QUEUE, OBJECT);
                case "getTask calls queue.poll" -> hook("poll", QUEUE + "JLjava/util/concurrent/TimeUnit;", OBJECT);
                default -> {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == ARETURN && method.equals("getTask")) {
                call("handOver", "(" + RUNNABLE + ")" + RUNNABLE);
            } else if (opcode == RETURN && method.equals("<init>")) {
                hook("constructed", "", "V");
            } else if (opcode == RETURN && method.startsWith("set")) {
                hook("reshaped", "", "V");
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + 3, maxLocals);
        }

        private void workerHook(String hook) {
            super.visitVarInsn(ALOAD, 1);
            hook(hook, OBJECT, "V");
        }

        /** Calls a hook with the arguments that are on the stack, and then the executor. */
        private void hook(String hook, String arguments, String result) {
            super.visitVarInsn(ALOAD, 0);
            call(hook, "(" + arguments + OBJECT + ")" + result);
        }

        private void call(String hook, String descriptor) {
            super.visitMethodInsn(INVOKESTATIC, Bridge.HOOKS, hook, descriptor, false);
            placed.add(method + ":" + hook);
        }
    }
}
