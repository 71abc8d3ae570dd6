package io.safca.instrument.jboss;

import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.F_FULL;
import static net.bytebuddy.jar.asm.Opcodes.IFNE;
import static net.bytebuddy.jar.asm.Opcodes.IRETURN;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;

import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Weave;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import org.jspecify.annotations.Nullable;

/**
 * The hooks in jboss-threads' executor. The workers' loop is {@code ThreadBody.run} up to 3.7, and {@code runThreadBody}
 * after that. A worker that is older than the agent stays in the old loop, and leaves by the executor's own rule: when it is
 * idle and the pool is over its maximum.
 *
 * <p>Newer versions put each task in a {@code Task}, whose {@code run} reports it. Up to 3.1, {@code ThreadBody.doRunTask} does.
 */
public final class JbossWeave extends Weave {
    public static final String POOL = "org.jboss.threads.EnhancedQueueExecutor";
    public static final String BODY = POOL + "$ThreadBody";
    public static final String TASK = POOL + "$Task";
    public static final String WAITER = POOL + "$PoolThreadNode";

    private final String className;

    private JbossWeave(String className, boolean runsTasksItself) {
        super(Bridge.JOB_HOOKS, required(className, runsTasksItself));
        this.className = className;
    }

    /** Null where the class is to stay as it is. */
    public static byte @Nullable [] weave(String className, byte[] bytes) {
        if (className.equals(WAITER) && !declares(bytes, "park")) {
            return null; // In 2.x a worker passes getOrAddNode before it waits.
        }
        return new JbossWeave(className, declares(bytes, "doRunTask")).apply(bytes);
    }

    private static Set<String> required(String className, boolean runsTasksItself) {
        return switch (className) {
            case POOL ->
                Set.of(
                        "execute:arriving",
                        "execute:arrived",
                        "rejectShutdown:refused",
                        "rejectQueueFull:refused",
                        "rejectException:refused",
                        "rejectNoThread:refused",
                        "tryAllocateThread:workerLimit",
                        "doStartThread:startWorker",
                        "tryDeallocateThread:deallocated",
                        "completeTermination:stopped",
                        "setCorePoolSize:reshaped",
                        "setMaximumPoolSize:reshaped",
                        "setMaximumQueueSize:reshaped",
                        "setGrowthResistance:reshaped",
                        "setHandoffExecutor:reshaped");
            case BODY -> {
                Set<String> required =
                        new HashSet<>(Set.of(OUTER, "run:workerRuns", "run:workerReturns", "run:departs"));
                if (runsTasksItself) {
                    Collections.addAll(required, "doRunTask:jobBegins", "doRunTask:jobEnds", "getOrAddNode:jobEnds");
                }
                yield required;
            }
            case TASK -> Set.of(OUTER, "delegate", "run:jobBegins", "run:jobEnds");
            default -> Set.of("park:jobEnds");
        };
    }

    @Override
    protected MethodVisitor weave(String name, String descriptor, MethodVisitor next) {
        if (name.equals("runThreadBody") || (name.equals("run") && className.equals(BODY))) {
            return new Loop(name, next);
        }
        boolean odd = name.equals("park") && !descriptor.startsWith("(L" + POOL.replace('.', '/'));
        return isRequired(name) && !odd ? new Method(name, next) : next;
    }

    private final class Method extends Sites {
        Method(String method, MethodVisitor next) {
            super(method, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (method.equals("execute")) {
                hookWithFirstParameter("arriving");
            } else if (method.startsWith("reject")) {
                hookWithFirstParameter("refused");
            } else if (method.equals("completeTermination")) {
                hook("stopped", "", "V");
            } else if (method.equals("run")) {
                loadField("delegate", RUNNABLE);
                hook("jobBegins", OBJECT, "V");
            } else if (method.equals("doRunTask")) {
                hookWithFirstParameter("jobBegins");
            } else if (method.equals("getOrAddNode")) {
                hook("jobEnds", "", "V");
            } else if (method.equals("park")) {
                mv.visitVarInsn(ALOAD, 1);
                call("jobEnds", "(" + OBJECT + ")V");
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            String site = site(owner, name);
            if (site.equals("doStartThread calls start")) {
                hook("startWorker", THREAD, "V");
                return;
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (site.equals("tryAllocateThread calls maxSizeOf")) {
                hook("workerLimit", "I", "I");
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == IRETURN && method.equals("tryDeallocateThread")) {
                hook("deallocated", "Z", "Z");
            } else if (opcode == RETURN && method.equals("execute")) {
                hook("arrived", "", "V");
            } else if (opcode == RETURN && (method.equals("run") || method.equals("doRunTask"))) {
                hook("jobEnds", "", "V");
            } else if (opcode == RETURN && method.startsWith("set")) {
                hook("reshaped", "", "V");
            }
            super.visitInsn(opcode);
        }
    }

    /** After each task, a worker that departs jumps to a return at the method's end, whose frame needs only {@code this}. */
    private final class Loop extends Sites {
        private final Label end = new Label();

        Loop(String method, MethodVisitor next) {
            super(method, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (method.equals("run")) {
                hook("workerRuns", "", "V");
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (name.equals("maxSizeOf")) {
                hook("withLoan", "I", "I");
            } else if ((name.equals("run") && descriptor.equals("()V")) || name.equals("doRunTask")) {
                hook("departs", "", "Z");
                mv.visitJumpInsn(IFNE, end);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == RETURN && method.equals("run")) {
                hookWithThis("workerReturns");
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            mv.visitLabel(end);
            mv.visitFrame(F_FULL, 1, new Object[] {className.replace('.', '/')}, 0, new Object[0]);
            visitInsn(RETURN);
            super.visitMaxs(maxStack, maxLocals);
        }
    }
}
