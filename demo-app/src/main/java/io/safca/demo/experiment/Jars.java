package io.safca.demo.experiment;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The demo's own jar and the agent's. */
public record Jars(Path demo, Path agent) {
    public Jars {
        existing(demo);
        existing(agent);
    }

    /** The jar that this class came from. */
    public static Path own() throws URISyntaxException {
        return Path.of(
                Jars.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** Where a build puts another module's jar, given its path from the project's root. */
    public static Path builtBeside(String path) throws URISyntaxException {
        return own().resolveSibling("../../" + path).normalize();
    }

    public static Path existing(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new IllegalArgumentException(
                    "there is no jar at " + jar + "; `mvn -Dquick -DskipTests package` builds the project's jars");
        }
        return jar;
    }

    static ProcessBuilder command(Path jar, String... arguments) {
        return command(List.of(), jar, arguments);
    }

    /** Runs a jar on this JDK, with both its streams as one. */
    static ProcessBuilder command(List<String> jvmArguments, Path jar, String... arguments) {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.command().addAll(jvmArguments);
        command.command().addAll(List.of("-jar", jar.toString()));
        command.command().addAll(List.of(arguments));
        return command.redirectErrorStream(true);
    }

    /** The JVM argument that starts the agent with these options, which may be empty. */
    String javaagent(String options) {
        return "-javaagent:" + agent + (options.isEmpty() ? "" : "=" + options);
    }
}
