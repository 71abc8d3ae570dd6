package io.safca.demo.compare;

import io.safca.testkit.JavaCommand;
import java.nio.file.Files;
import java.nio.file.Path;

/** The demo's own jar and the agent's. */
public record Jars(Path demo, Path agent) {
    public Jars {
        existing(demo);
        existing(agent);
    }

    /** The jar that this class came from. */
    public static Path own() {
        return JavaCommand.locationOf(Jars.class);
    }

    /** Where a build puts another module's jar, given its path from the project's root. */
    public static Path builtBeside(String path) {
        return own().resolveSibling("../../" + path).normalize();
    }

    public static Path existing(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new IllegalArgumentException(
                    "there is no jar at " + jar + "; `mvn -Dquick -DskipTests package` builds the project's jars");
        }
        return jar;
    }

    /** The JVM argument that starts the agent with these options, which may be empty. */
    public String javaagent(String options) {
        return "-javaagent:" + agent + (options.isEmpty() ? "" : "=" + options);
    }
}
