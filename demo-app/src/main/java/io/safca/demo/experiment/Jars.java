package io.safca.demo.experiment;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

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

    /** Runs a jar on this JDK, with both its streams as one. */
    static ProcessBuilder command(Path jar, String... arguments) {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", jar.toString());
        command.command().addAll(List.of(arguments));
        return command.redirectErrorStream(true);
    }

    /** The JVM argument that starts the agent with these options, which may be empty. */
    String javaagent(String options) {
        return "-javaagent:" + agent + (options.isEmpty() ? "" : "=" + options);
    }
}
