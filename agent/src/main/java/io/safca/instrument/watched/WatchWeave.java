package io.safca.instrument.watched;

import static net.bytebuddy.jar.asm.Opcodes.CHECKCAST;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;

import io.safca.instrument.weave.Bridge;
import io.safca.instrument.weave.Weave;
import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;

/** The hooks in {@code ForkJoinPool}, and from JDK 21 on in the thread-per-task executors of the JDK and of Spring. */
public final class WatchWeave extends Weave {
    public static final String FORK_JOIN_QUEUE = "java.util.concurrent.ForkJoinPool$WorkQueue";
    public static final String FORK_JOIN_THREAD = "java.util.concurrent.ForkJoinWorkerThread";
    public static final String PER_TASK = "java.util.concurrent.ThreadPerTaskExecutor";

    public static final String SPRING = "org.springframework.core.task.SimpleAsyncTaskExecutor";

    public WatchWeave(String className) {
        super(Bridge.WATCH_HOOKS, required(className));
    }

    private static Set<String> required(String className) {
        return switch (className) {
            case FORK_JOIN_QUEUE -> Set.of("topLevelExec:forkBegins", "topLevelExec:forkEnds");
            case FORK_JOIN_THREAD ->
                Set.of("<init>:forkWorkerMade", "run:forkWorkerRuns", "run:forkWorkerServes", "run:forkWorkerEnds");
            case SPRING -> Set.of("doExecute:asyncThreadStarts");
            default -> Set.of("<init>:constructed", "start:threadStarts", "taskComplete:threadEnds");
        };
    }

    @Override
    protected MethodVisitor weave(String name, String descriptor, MethodVisitor next) {
        boolean overload = name.equals("start") && !descriptor.startsWith("(" + THREAD);
        return isRequired(name) && !overload ? new Method(name, next) : next;
    }

    private final class Method extends Sites {
        Method(String method, MethodVisitor next) {
            super(method, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            switch (method) {
                case "run" -> call("forkWorkerRuns", "()V");
                case "start" -> hook("threadStarts", "", "V");
                case "taskComplete" -> hook("threadEnds", "", "V");
                default -> {}
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (name.equals("doExec")) {
                call("forkBegins", "()V");
            } else if (name.equals("deregisterWorker")) {
                call("forkWorkerEnds", "()V");
            } else if (site(owner, name).equals("doExecute calls start") && owner.equals("java/lang/Thread")) {
                mv.visitInsn(DUP);
                hook("asyncThreadStarts", OBJECT, "V");
            } else if (name.equals("runWorker")) {
                call("forkWorkerServes", "(" + OBJECT + ")" + OBJECT);
                mv.visitTypeInsn(CHECKCAST, FORK_JOIN_QUEUE.replace('.', '/'));
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (name.equals("doExec")) {
                call("forkEnds", "()V");
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == RETURN && method.equals("<init>")) {
                hook(isRequired("run") ? "forkWorkerMade" : "constructed", "", "V");
            }
            super.visitInsn(opcode);
        }
    }
}
