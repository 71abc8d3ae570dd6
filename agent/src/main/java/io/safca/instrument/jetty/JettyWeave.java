package io.safca.instrument.jetty;

import static net.bytebuddy.jar.asm.Opcodes.ATHROW;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_M1;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.IRETURN;
import static net.bytebuddy.jar.asm.Opcodes.ISTORE;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;

import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Weave;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;
import org.jspecify.annotations.Nullable;

/**
 * The hooks in Jetty's pool. After a late attach, a worker stays in the old {@code Runner.run} for ever, so whatever every
 * worker must report is in a method that {@code run} calls.
 *
 * <p>That loop has two forms. From 10.0.15 and 11.0.15 it <em>evicts</em>: a worker leaves when {@code evict} says so. In the older
 * form, the only way out after a job is for {@code addCounts} to say that the pool has stopped.
 */
public final class JettyWeave extends Weave {
    public static final String ACCEPTOR = "org.eclipse.jetty.server.AbstractConnector$Acceptor";
    public static final String POOL = "org.eclipse.jetty.util.thread.QueuedThreadPool";
    public static final String RUNNER = POOL + "$Runner";

    /** A selector's thread often runs the request that it has found, and leaves the selecting to another. */
    public static final String STRATEGY = "org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy";

    /** The same up to 10.0.5 and 11.0.5, and an empty subclass after that. */
    public static final String OLD_STRATEGY = "org.eclipse.jetty.util.thread.strategy.EatWhatYouKill";

    /** Before 9.4.21 a new thread counted itself as idle, and the adapter would count it a second time. */
    private static final String NEW_THREAD_IS_IDLE = "newThreadIsIdle";

    private final boolean evicts;

    private JettyWeave(String className, boolean evicts) {
        super(Bridge.JOB_HOOKS, required(className, evicts));
        this.evicts = evicts;
    }

    /** Null where the class is to stay as it is. */
    public static byte @Nullable [] weave(String className, byte[] bytes) {
        if (className.equals(OLD_STRATEGY) && !declares(bytes, "runTask")) {
            return null;
        }
        return new JettyWeave(className, declares(bytes, className.equals(POOL) ? "evict" : "doRunJob")).apply(bytes);
    }

    private static Set<String> required(String className, boolean evicts) {
        Set<String> required = new HashSet<>();
        switch (className) {
            case POOL -> {
                Collections.addAll(
                        required,
                        "execute:arriving",
                        "execute:arrived",
                        "execute:refused",
                        "startThread:startWorker",
                        "startThread:" + NEW_THREAD_IS_IDLE,
                        "addCounts:threadsCounted",
                        "setMaxThreads:reshaped",
                        "setMinThreads:reshaped",
                        "doStop:stopped");
                required.addAll(
                        evicts
                                ? Set.of("evict:evicted")
                                : Set.of(
                                        "runJob:jobBegins",
                                        "runJob:jobEnds",
                                        "removeThread:jobEnds",
                                        "addCounts:idleToAdd",
                                        "addCounts:goesOn"));
            }
            case RUNNER -> {
                Collections.addAll(required, OUTER, "run:workerRuns", "run:workerReturns", "idleJobPoll:jobEnds");
                if (evicts) {
                    Collections.addAll(required, "run:pollUnlessLeaving", "doRunJob:jobBegins", "doRunJob:jobEnds");
                }
            }
            default -> required.add("runTask:runOwnTask");
        }
        return required;
    }

    @Override
    protected MethodVisitor weave(String name, String descriptor, MethodVisitor next) {
        return isRequired(name) ? new Method(name, next) : next;
    }

    /** It is static in 12.1.0. */
    @Override
    protected boolean mayBeStatic(String method) {
        return method.equals("runTask");
    }

    private final class Method extends Sites {
        private int lastOpcode;

        Method(String method, MethodVisitor next) {
            super(method, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            switch (method) {
                case "execute" -> hookWithFirstParameter("arriving");
                case "run" -> hook("workerRuns", "", "V");
                case "idleJobPoll", "removeThread" -> hook("jobEnds", "", "V");
                case "doRunJob", "runJob" -> hookWithFirstParameter("jobBegins");
                case "addCounts" -> {
                    if (!evicts) {
                        hookWithDeltas("idleToAdd", "", "I");
                        mv.visitVarInsn(ISTORE, 2);
                    }
                }
                default -> {}
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            String site = site(owner, name) + descriptor;
            if (site.equals("startThread calls addCounts(II)Z") && lastOpcode == ICONST_M1) {
                found(NEW_THREAD_IS_IDLE);
            }
            if (evicts && site.equals("run calls queue.poll()" + OBJECT)) {
                hook("pollUnlessLeaving", QUEUE, OBJECT);
                return;
            }
            switch (site) {
                case "startThread calls start()V" -> hook("startWorker", THREAD, "V");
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
            lastOpcode = opcode;
        }

        private void hookWithDeltas(String hook, String onStack, String result) {
            mv.visitVarInsn(ILOAD, 1);
            mv.visitVarInsn(ILOAD, 2);
            hook(hook, onStack + "II", result);
        }

        private void returning() {
            switch (method) {
                case "execute" -> hook("arrived", "", "V");
                case "addCounts" -> {
                    mv.visitVarInsn(ILOAD, 1);
                    hook("threadsCounted", "I", "V");
                    if (!evicts) {
                        hookWithDeltas("goesOn", "Z", "Z");
                    }
                }
                case "evict" -> hook("evicted", "Z", "Z");
                case "setMaxThreads", "setMinThreads" -> hook("reshaped", "", "V");
                case "run" -> hookWithThis("workerReturns");
                case "doStop" -> hook("stopped", "", "V");
                case "doRunJob", "runJob" -> hook("jobEnds", "", "V");
                default -> {}
            }
        }
    }
}
