package io.safca.console.agent;

import io.safca.console.connection.Target;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Finds the agent's jar, and sees that it is one before a JVM is made to load it. */
public final class AgentJar {
    private static final String NAME = "safca-agent.jar";
    private static final String ENTRY_POINT = "io/safca/bootstrap/SafcaAgent.class";

    private AgentJar() {}

    /** Returns the path by which the target finds it. A target in a container has a root of its own. */
    public static Path find(@Nullable Path named, Target.Pid target) {
        Path jar = (named == null ? nearTheConsole() : named).toAbsolutePath();
        if (jar.toString().contains("=")) {
            throw new Failure("a JVM cannot load an agent from a path with '=' in it: move " + jar);
        }
        Path inTarget = Path.of("/proc", Long.toString(target.pid()), "root")
                .resolve(jar.getRoot().relativize(jar));
        Path visible = Files.exists(inTarget) ? inTarget : jar;
        check(jar, visible);
        return jar;
    }

    private static void check(Path jar, Path visible) {
        if (!Files.exists(visible)) {
            throw new Failure("the agent's jar " + jar + " does not exist");
        }
        try (JarFile contents = new JarFile(visible.toFile())) {
            if (contents.getEntry(ENTRY_POINT) == null) {
                throw new Failure(jar + " is not the SAFCA agent's jar");
            }
        } catch (IOException e) {
            throw new Failure(jar + " cannot be read as a jar (" + e.getMessage() + ")", e);
        }
    }

    /** Beside it, or where the build puts it. */
    private static Path nearTheConsole() {
        Path console = Path.of(URI.create(AgentJar.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Path beside = console.resolveSibling(NAME);
        for (Path jar : List.of(beside, console.resolveSibling("../../agent/target/" + NAME))) {
            if (Files.exists(jar)) {
                return jar.normalize();
            }
        }
        throw new Failure("cannot find the agent's jar: put it at " + beside + ", or name it with --agent");
    }
}
