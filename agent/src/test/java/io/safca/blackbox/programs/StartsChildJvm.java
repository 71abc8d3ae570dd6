package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.require;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;

/** When told to, starts a {@link DelayedThreadCounter} in a JVM that inherits its environment. Then it counts threads itself. */
public final class StartsChildJvm {
    private StartsChildJvm() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        require(System.in.read() >= 0, "the input ended");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), DelayedThreadCounter.class.getName())
                .inheritIO()
                .start();
        require(child.waitFor() == 0, "the child failed");
        ThreadCounter.main(args);
    }
}
