package io.safca.instrument.jdk;

import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ARETURN;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.GETFIELD;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.ISTORE;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;

import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Weave;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.MethodVisitor;

/** The hooks in the JDK's executor, and in Tomcat's fork of it. */
public final class ExecutorWeave extends Weave {
    private static final String FACTORY = "Ljava/util/concurrent/ThreadFactory;";

    private static final Set<String> REQUIRED = Set.of(
            "<init>:constructed",
            "setCorePoolSize:reshaped",
            "setMaximumPoolSize:reshaped",
            "setRejectedExecutionHandler:reshaped",
            "getThreadFactory:threadFactory",
            "getQueue:queueAsked",
            "execute:executing",
            "execute:triedCoreWorker",
            "execute:askedIfRunning",
            "execute:offer",
            "reject:rejecting",
            "addWorker:workerLimit",
            "addWorker:workerMade",
            "addWorkerFailed:workerGone",
            "runWorker:workerStarts",
            "runWorker:workerReturns",
            "getTask:withLoan",
            "getTask:take",
            "getTask:poll",
            "getTask:mayLeave",
            "getTask:handOver",
            "processWorkerExit:workerEnds",
            "processWorkerExit:workerGone",
            "tryTerminate:terminating");

    private final boolean tomcat;

    private ExecutorWeave(Set<String> required, boolean tomcat) {
        super(Bridge.HOOKS, required);
        this.tomcat = tomcat;
    }

    /** Up to 9.0.50, and early in 10.0, Tomcat's class is a subclass of the JDK's, and adds only the retry. */
    public static byte[] weave(byte[] executor, boolean tomcat) {
        boolean subclass = tomcat && new ClassReader(executor).getSuperName().endsWith("/ThreadPoolExecutor");
        Set<String> required = new HashSet<>(subclass ? Set.of() : REQUIRED);
        if (tomcat) {
            required.add("retry:forced");
        }
        return new ExecutorWeave(required, tomcat).apply(executor);
    }

    /** Tomcat calls the JDK's {@code execute} {@code executeInternal}, and retries a rejected task in its own. */
    @Override
    protected MethodVisitor weave(String name, String descriptor, MethodVisitor next) {
        String role = tomcat && name.equals("execute") ? "retry" : name.equals("executeInternal") ? "execute" : name;
        boolean delegates = name.equals("<init>")
                && !(descriptor.contains(FACTORY) && descriptor.endsWith("RejectedExecutionHandler;)V"));
        return isRequired(role) && !delegates ? new Method(role, next) : next;
    }

    private final class Method extends Sites {
        Method(String method, MethodVisitor next) {
            super(method, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            switch (method) {
                case "execute" -> hookWithFirstParameter("executing");
                case "getQueue" -> hook("queueAsked", "", "V");
                case "reject" -> hookWithFirstParameter("rejecting");
                case "runWorker" -> hookWithFirstParameter("workerStarts");
                case "addWorkerFailed" -> hookWithFirstParameter("workerGone");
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
            String site = site(owner, name);
            if (replace(site)) {
                return;
            }
            switch (site) {
                case "getTask calls decrementWorkerCount", "getTask calls compareAndDecrementWorkerCount" ->
                    hook("mayLeave", "", "V");
                case "processWorkerExit calls tryTerminate" -> hookWithFirstParameter("workerGone");
                case "tryTerminate calls terminated" -> hook("terminating", "", "V");
                default -> {}
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (site.equals("execute calls addWorker") && !isPlaced("triedCoreWorker")) {
                hook("triedCoreWorker", "Z", "Z");
            } else if (site.equals("execute calls isRunning") && !isPlaced("askedIfRunning")) {
                hook("askedIfRunning", "Z", "Z");
            } else if (site.equals("retry calls force")) {
                hook("forced", "Z", "Z");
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
            } else if (opcode == ARETURN && method.equals("getThreadFactory")) {
                hook("threadFactory", FACTORY, FACTORY);
            } else if (opcode == RETURN && method.equals("<init>")) {
                hook("constructed", "", "V");
            } else if (opcode == RETURN && method.equals("runWorker")) {
                hookWithFirstParameter("workerReturns");
            } else if (opcode == RETURN && method.startsWith("set")) {
                hook("reshaped", "", "V");
            }
            super.visitInsn(opcode);
        }
    }
}
