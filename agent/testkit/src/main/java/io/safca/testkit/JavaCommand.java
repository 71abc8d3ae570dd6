package io.safca.testkit;

import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** Command lines for fresh JVMs. None inherits an option or an agent from the caller's environment. */
public final class JavaCommand {
    /** The home folder of the JDK that runs the caller. */
    public static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

    private JavaCommand() {}

    /** Runs {@code java} of that JDK with these arguments and no others, as a measurement needs. */
    public static ProcessBuilder on(Path jdk, List<String> arguments) {
        Path java = jdk.resolve("bin").resolve("java");
        if (!Files.isDirectory(jdk.resolve("bin"))) {
            throw new IllegalArgumentException(jdk + " is not a JDK's home folder: there is no " + java);
        }
        ProcessBuilder command = new ProcessBuilder(java.toString());
        command.command().addAll(arguments);
        command.environment().keySet().removeIf(name -> name.matches("SAFCA_.*|OTEL_.*|.*_OPTIONS"));
        return command;
    }

    /** Runs a JVM of this JDK that starts fast, leaves the cores to the others, and offers JMX on loopback. */
    public static ProcessBuilder java(String... arguments) {
        return append(
                on(
                        THIS_JDK,
                        List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.rmi.server.hostname=127.0.0.1")),
                arguments);
    }

    /** Runs the built {@code safca} command. */
    public static ProcessBuilder safca(String... arguments) {
        return append(java("-Xmx512m", "-jar", Project.CONSOLE_JAR.toString()), arguments);
    }

    /** Runs a program with no library on its class path. */
    public static ProcessBuilder program(Class<?> main, String... flags) {
        return program(main, List.of(), flags);
    }

    /** Runs a program with libraries, each of which is given by one of its classes. */
    public static ProcessBuilder program(Class<?> main, List<Class<?>> libraries, String... flags) {
        StringJoiner classPath =
                new StringJoiner(File.pathSeparator).add(locationOf(main).toString());
        libraries.forEach(library -> classPath.add(locationOf(library).toString()));
        return append(java(flags), "-cp", classPath.toString(), main.getName());
    }

    public static ProcessBuilder withVariable(String name, String value, ProcessBuilder command) {
        command.environment().put(name, value);
        return command;
    }

    public static ProcessBuilder append(ProcessBuilder command, String... arguments) {
        command.command().addAll(List.of(arguments));
        return command;
    }

    /** Returns the jar or the folder that the class was loaded from. */
    public static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
