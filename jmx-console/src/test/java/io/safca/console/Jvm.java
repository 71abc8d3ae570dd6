package io.safca.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real JVM that runs a program, by default the {@link SampleApplication}, and the built console to ask it with. */
final class Jvm implements AutoCloseable {
    private static final Path ROOT = Path.of(System.getProperty("project.root", ".."));
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(60);

    static final Path AGENT_JAR = ROOT.resolve("agent/target/safca-agent.jar");
    static final Path CONSOLE_JAR = ROOT.resolve("jmx-console/target/safca.jar");

    private final Process process;
    private final Path output;

    Jvm(Path folder, String... options) throws IOException {
        this(folder, running(SampleApplication.class, options));
    }

    Jvm(Path folder, ProcessBuilder builder) throws IOException {
        output = Files.createTempFile(folder, "application", ".log");
        process = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        awaitOutput("ready");
    }

    static ProcessBuilder running(Class<?> program, String... options) {
        ProcessBuilder builder = java(options);
        builder.command()
                .addAll(List.of(
                        "-cp", ROOT.resolve("jmx-console/target/test-classes").toString(), program.getName()));
        return builder;
    }

    static String agent(String options) {
        assertThat(AGENT_JAR)
                .as("the agent's jar: run mvn verify in the root folder")
                .exists();
        return "-javaagent:" + AGENT_JAR + "=" + options;
    }

    static Outcome safca(Path folder, Map<String, String> environment, String... args)
            throws IOException, InterruptedException {
        ProcessBuilder builder = java("-jar", CONSOLE_JAR.toString());
        builder.command().addAll(List.of(args));
        builder.environment().putAll(environment);
        return run(folder, builder);
    }

    static Outcome run(Path folder, ProcessBuilder builder) throws IOException, InterruptedException {
        Path out = Files.createTempFile(folder, "console", ".out");
        Path err = Files.createTempFile(folder, "console", ".err");
        Process console =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(console.waitFor(LONG_ENOUGH.toSeconds(), TimeUnit.SECONDS))
                    .isTrue();
            return new Outcome(console.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            console.destroyForcibly();
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    String pid() {
        return Long.toString(process.pid());
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    /** Sends a line to the program's input. */
    void tell(String line) throws IOException {
        process.outputWriter().append(line).append('\n').flush();
    }

    String awaitOutput(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(LONG_ENOUGH)
                .untilAsserted(() -> assertThat(Files.readString(output)).containsPattern(pattern));
        Matcher matcher = pattern.matcher(Files.readString(output));
        return matcher.results().findFirst().orElseThrow().group();
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        try {
            await().atMost(LONG_ENOUGH).until(() -> !process.isAlive());
        } finally {
            process.destroyForcibly();
        }
    }

    static ProcessBuilder java(String... options) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("SAFCA_") || name.equals("JAVA_TOOL_OPTIONS"));
        return builder;
    }
}
