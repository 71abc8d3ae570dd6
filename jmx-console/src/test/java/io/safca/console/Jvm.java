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

/** A real JVM that runs the {@link SampleApplication}, and the built console to ask it with. */
final class Jvm implements AutoCloseable {
    private static final Path ROOT = Path.of(System.getProperty("project.root", ".."));
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(60);

    private final Process process;
    private final Path output;

    Jvm(Path folder, String... options) throws IOException {
        output = Files.createTempFile(folder, "application", ".log");
        ProcessBuilder builder = java(options);
        builder.command()
                .addAll(List.of(
                        "-cp",
                        ROOT.resolve("jmx-console/target/test-classes").toString(),
                        SampleApplication.class.getName()));
        process = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        awaitOutput("ready");
    }

    static String agent(String options) {
        Path jar = ROOT.resolve("agent/target/safca-agent.jar");
        assertThat(jar).as("the agent's jar: run mvn verify in the root folder").exists();
        return "-javaagent:" + jar + "=" + options;
    }

    static Outcome safca(Path folder, Map<String, String> environment, String... args)
            throws IOException, InterruptedException {
        Path out = Files.createTempFile(folder, "console", ".out");
        Path err = Files.createTempFile(folder, "console", ".err");
        ProcessBuilder builder =
                java("-jar", ROOT.resolve("jmx-console/target/safca.jar").toString());
        builder.command().addAll(List.of(args));
        builder.environment().putAll(environment);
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

    private static ProcessBuilder java(String... options) {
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
