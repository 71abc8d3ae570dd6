package io.safca;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The classes that stand between woven code and the agent's catches must have nothing that a full heap can fail. */
class UnguardedPathTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "pool/Router",
                "instrument/Dispatcher",
                "instrument/JobDispatcher",
                "instrument/WatchDispatcher",
                "bridge/Hooks",
                "bridge/JobHooks",
                "bridge/WatchHooks"
            })
    void nothingIsAllocatedOutsideACatchOfThrowable(String type) throws IOException {
        List<String> unguarded = new ArrayList<>();
        try (var in = getClass().getResourceAsStream("/io/safca/" + type + ".class")) {
            new ClassReader(in.readAllBytes())
                    .accept(
                            new ClassVisitor(Opcodes.ASM9) {
                                @Override
                                public MethodVisitor visitMethod(
                                        int access, String name, String descriptor, String signature, String[] thrown) {
                                    return name.startsWith("<") ? null : new Allocations(name, unguarded);
                                }
                            },
                            0);
        }

        assertThat(unguarded).isEmpty();
    }

    private static final class Allocations extends MethodVisitor {
        private final String method;
        private final List<String> unguarded;

        /** How many catches begin at a label, less those that end there. */
        private final Map<Label, Integer> edges = new HashMap<>();

        private int catches;

        Allocations(String method, List<String> unguarded) {
            super(Opcodes.ASM9);
            this.method = method;
            this.unguarded = unguarded;
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, String caught) {
            if ("java/lang/Throwable".equals(caught)) {
                edges.merge(start, 1, Integer::sum);
                edges.merge(end, -1, Integer::sum);
            }
        }

        @Override
        public void visitLabel(Label label) {
            catches += edges.getOrDefault(label, 0);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
                found("new " + type);
            }
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            found("a lambda");
        }

        /** A switch on an enum loads a class of its own. */
        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (name.startsWith("$SwitchMap")) {
                found("a switch on an enum");
            }
        }

        private void found(String what) {
            if (catches == 0) {
                unguarded.add(method + ": " + what);
            }
        }
    }
}
