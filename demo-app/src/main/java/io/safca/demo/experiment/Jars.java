package io.safca.demo.experiment;

import java.nio.file.Files;
import java.nio.file.Path;

/** The demo's own jar and the agent's. */
public record Jars(Path demo, Path agent) {
    public Jars {
        for (Path jar : new Path[] {demo, agent}) {
            if (!Files.isRegularFile(jar)) {
                throw new IllegalArgumentException(
                        "there is no jar at " + jar + "; `mvn -Dquick -DskipTests package` builds the project's jars");
            }
        }
    }

    /** The JVM argument that starts the agent with these options, which may be empty. */
    String javaagent(String options) {
        return "-javaagent:" + agent + (options.isEmpty() ? "" : "=" + options);
    }
}
