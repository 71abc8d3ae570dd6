package io.safca.blackbox;

import io.safca.testkit.JavaCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The compiled programs of these tests. */
final class ClassFiles {
    private ClassFiles() {}

    /** Makes the folder a class path of those programs alone, and returns it. */
    static Path copy(Path folder, Class<?>... programs) throws IOException {
        for (Class<?> program : programs) {
            String file = program.getName().replace('.', '/') + ".class";
            Files.createDirectories(folder.resolve(file).getParent());
            Files.copy(JavaCommand.locationOf(program).resolve(file), folder.resolve(file));
        }
        return folder;
    }
}
