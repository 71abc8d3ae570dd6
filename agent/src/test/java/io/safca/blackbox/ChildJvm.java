package io.safca.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A real JVM, of the same JDK as the tests, that runs one of their programs. Its class path has no library by default. */
public final class ChildJvm implements AutoCloseable {
    public static final Duration LONG_ENOUGH = Duration.ofSeconds(60);

    static final Path ROOT = Path.of(System.getProperty("project.root", ".."));

    private static final Path TARGET = ROOT.resolve("agent/target");
    private static final Path PROGRAMS = TARGET.resolve("test-classes");

    static final Path AGENT_JAR = TARGET.resolve("safca-agent.jar");

    private final Path out = Files.createTempFile("child", ".out");
    private final Path err = Files.createTempFile("child", ".err");
    private final Process process;

    public ChildJvm(Class<?> program, String... flags) throws IOException {
        this(program, Map.of(), flags);
    }

    ChildJvm(Class<?> program, Map<String, String> environment, String... flags) throws IOException {
        this(with(environment, command(program, flags)));
    }

    ChildJvm(ProcessBuilder command) throws IOException {
        process =
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    private static ProcessBuilder with(Map<String, String> environment, ProcessBuilder command) {
        command.environment().putAll(environment);
        return command;
    }

    static ProcessBuilder command(Class<?> program, String... flags) {
        return command(program, List.of(), flags);
    }

    /** Each library is given by one of its classes. */
    static ProcessBuilder command(Class<?> program, List<Class<?>> libraries, String... flags) {
        StringJoiner classPath = new StringJoiner(File.pathSeparator).add(PROGRAMS.toString());
        libraries.forEach(library -> classPath.add(jarOf(library).toString()));
        ProcessBuilder command = java(flags);
        command.command().addAll(List.of("-cp", classPath.toString(), program.getName()));
        return command;
    }

    static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.rmi.server.hostname=127.0.0.1"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.matches("SAFCA_.*|OTEL_.*|.*_OPTIONS"));
        return builder;
    }

    static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Makes the folder a class path of those programs alone, and returns it. */
    static Path copy(Path folder, Class<?>... programs) throws IOException {
        for (Class<?> program : programs) {
            String file = program.getName().replace('.', '/') + ".class";
            Files.createDirectories(folder.resolve(file).getParent());
            Files.copy(PROGRAMS.resolve(file), folder.resolve(file));
        }
        return folder;
    }

    /** The flag that loads the built agent. */
    public static String agent(String options) {
        return "-javaagent:" + AGENT_JAR + (options.isEmpty() ? "" : "=" + options);
    }

    public static ConditionFactory await() {
        return Awaitility.await().atMost(LONG_ENOUGH).pollInterval(Duration.ofMillis(20));
    }

    long pid() {
        return process.pid();
    }

    public String out() throws IOException {
        return Files.readString(out);
    }

    public String err() throws IOException {
        return Files.readString(err);
    }

    /** Waits for a match on either stream, and returns its last group. */
    public String awaitOutput(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await().untilAsserted(() -> assertThat(out() + err()).containsPattern(pattern));
        return pattern.matcher(out() + err())
                .results()
                .map(match -> match.group(match.groupCount()))
                .findFirst()
                .orElseThrow();
    }

    /** Sends the program one byte. */
    void tell() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    /** Sends SIGTERM, with the program's input still open, and returns the exit status. */
    int terminate() {
        process.toHandle().destroy();
        await().until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Ends the program's input, and asserts that the JVM then exits by itself, with status 0. */
    public void assertEnds() throws IOException, InterruptedException {
        process.getOutputStream().close();
        boolean ended = process.waitFor(LONG_ENOUGH.toSeconds(), TimeUnit.SECONDS);
        assertThat(ended && process.exitValue() == 0)
                .as("the JVM ends well, having printed:%n%s%s", out(), err())
                .isTrue();
    }

    /** Sends SIGKILL, and waits for the end. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        kill();
        Files.delete(out);
        Files.delete(err);
    }
}
