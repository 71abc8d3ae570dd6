package io.safca.blackbox;

import io.safca.blackbox.programs.FaultInjector;
import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Copies the agent's jar, with a call of the {@link FaultInjector} after each allocation, and at the start of each method that decides. */
final class FaultInjectingJar extends ClassVisitor {
    private static final String ALLOCATING =
            ".*/io/safca/(thread|pool|instrument|probe|policy|reconfig|loop|feed|model)/.*";
    private static final String DECIDING = ".*/io/safca/(probe/.*|policy/.*|pool/Staffing\\..*|pool/architecture/.*)";

    private final boolean everyMethod;

    private FaultInjectingJar(ClassVisitor next, boolean everyMethod) {
        super(Opcodes.ASM9, next);
        this.everyMethod = everyMethod;
    }

    static Path copyOfAgent(Path folder) throws IOException {
        Path copy = Files.copy(Project.AGENT_JAR, folder.resolve("faulty.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(copy);
                Stream<Path> entries = Files.walk(jar.getPath("/"))) {
            for (Path entry : entries.filter(each -> each.toString().matches(ALLOCATING + "\\.class\\.isolated"))
                    .toList()) {
                ClassWriter writer = new ClassWriter(0);
                new ClassReader(Files.readAllBytes(entry))
                        .accept(new FaultInjectingJar(writer, entry.toString().matches(DECIDING)), 0);
                Files.write(entry, writer.toByteArray());
            }
        }
        return copy;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
            @Override
            public void visitCode() {
                super.visitCode();
                if (everyMethod) {
                    burn();
                }
            }

            @Override
            public void visitTypeInsn(int opcode, String type) {
                super.visitTypeInsn(opcode, type);
                if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
                    burn();
                }
            }

            private void burn() {
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC, Type.getInternalName(FaultInjector.class), "burn", "()V", false);
            }
        };
    }
}
