package io.safca.instrument.jetty;

import static net.bytebuddy.jar.asm.Opcodes.ATHROW;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.IRETURN;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;

import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Weave;
import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;

/**
 * The hooks in Jetty's pool. After a late attach, a worker stays in the old {@code Runner.run} for ever, so whatever every
 * worker must report is in a method that {@code run} calls.
 */
public final class JettyWeave extends Weave {
    public static final String ACCEPTOR = "org.eclipse.jetty.server.AbstractConnector$Acceptor";
    public static final String POOL = "org.eclipse.jetty.util.thread.QueuedThreadPool";
    public static final String RUNNER = POOL + "$Runner";

    /** A selector's thread often runs the request that it has found, and leaves the selecting to another. */
    public static final String STRATEGY = "org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy";

    public JettyWeave(String className) {
        super(Bridge.JOB_HOOKS, required(className));
    }

    private static Set<String> required(String className) {
        return switch (className) {
            case POOL ->
                Set.of(
                        "execute:arriving",
                        "execute:arrived",
                        "execute:refused",
                        "startThread:startWorker",
                        "addCounts:threadsCounted",
                        "evict:evicted",
                        "setMaxThreads:reshaped",
                        "setMinThreads:reshaped",
                        "doStop:stopped");
            case RUNNER ->
                Set.of(
                        OUTER,
                        "run:workerRuns",
                        "run:workerReturns",
                        "run:pollUnlessLeaving",
                        "idleJobPoll:jobEnds",
                        "doRunJob:jobBegins",
                        "doRunJob:jobEnds");
            default -> Set.of("runTask:runOwnTask");
        };
    }

    @Override
    protected MethodVisitor weave(String name, String descriptor, MethodVisitor next) {
        return isRequired(name) ? new Method(name, next) : next;
    }

    private final class Method extends Sites {
        Method(String method, MethodVisitor next) {
            super(method, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            switch (method) {
                case "execute" -> hookWithFirstParameter("arriving");
                case "run" -> hook("workerRuns", "", "V");
                case "idleJobPoll" -> hook("jobEnds", "", "V");
                case "doRunJob" -> hookWithFirstParameter("jobBegins");
                default -> {}
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            switch (site(owner, name) + descriptor) {
                case "startThread calls start()V" -> hook("startWorker", THREAD, "V");
                case "run calls queue.poll()" + OBJECT -> hook("pollUnlessLeaving", QUEUE, OBJECT);
                case "runTask calls run()V" -> call("runOwnTask", "(" + RUNNABLE + ")V");
                default -> super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == ATHROW && method.equals("execute")) {
                hookWithFirstParameter("refused");
            } else if (opcode == RETURN || opcode == IRETURN) {
                returning();
            }
            super.visitInsn(opcode);
        }

        private void returning() {
            switch (method) {
                case "execute" -> hook("arrived", "", "V");
                case "addCounts" -> {
                    mv.visitVarInsn(ILOAD, 1);
                    hook("threadsCounted", "I", "V");
                }
                case "evict" -> hook("evicted", "Z", "Z");
                case "setMaxThreads", "setMinThreads" -> hook("reshaped", "", "V");
                case "run" -> hookWithThis("workerReturns");
                case "doStop" -> hook("stopped", "", "V");
                case "doRunJob" -> hook("jobEnds", "", "V");
                default -> {}
            }
        }
    }
}
