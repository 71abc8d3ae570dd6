package io.safca.benchmarks.jvm;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that every measuring command shares, and the JVMs that they describe. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Launcher {
    /** The option that has the agent manage pools that serve no requests, which it would otherwise only watch. */
    public static final String MANAGE_ALL = "include=*";

    @Option(
            names = "--java",
            paramLabel = "JDK",
            defaultValue = "${sys:java.home}",
            description = "Home folder of the JDK to measure on.")
    Path jdk;

    @Option(
            names = "--agent",
            paramLabel = "JAR",
            defaultValue = "${sys:project.root}/agent/target/safca-agent.jar",
            description = "The agent to measure.")
    Path agent;

    @Mixin
    ResultsFolder folder;

    public Path folder() {
        return folder.path();
    }

    public String java() {
        Path java = jdk.resolve("bin/java");
        if (!Files.isExecutable(java)) {
            throw new IllegalArgumentException("--java must name a JDK's home folder, but there is no " + java);
        }
        return java.toString();
    }

    /** The JVM flag that loads the agent with these options, which may be empty. */
    public String agentFlag(String options) {
        if (!Files.isRegularFile(agent)) {
            throw new IllegalArgumentException("there is no agent jar at " + agent);
        }
        return "-javaagent:" + agent + (options.isEmpty() ? "" : "=" + options);
    }

    public Platform platform() throws IOException, InterruptedException {
        return ask(new Launch("platform", List.of(), Platform.class, List.of(), Duration.ofMinutes(1)), Platform.class);
    }

    public Path log(String name) throws IOException {
        return Files.createDirectories(folder().resolve("logs")).resolve(name + ".log");
    }

    /** Runs a program that gives an {@link Answer}. */
    public <T> T ask(Launch launch, Class<T> type) throws IOException, InterruptedException {
        Path output = Files.createTempFile("safca-benchmarks", ".out");
        try {
            run(launch, ProcessBuilder.Redirect.to(output.toFile()));
            List<String> lines = Files.readAllLines(output);
            return new Gson().fromJson(lines.get(lines.size() - 1), type);
        } finally {
            Files.delete(output);
        }
    }

    /** Runs a program, and returns the time from its start to its end. */
    public Duration time(Launch launch) throws IOException, InterruptedException {
        return run(launch, ProcessBuilder.Redirect.DISCARD);
    }

    private Duration run(Launch launch, ProcessBuilder.Redirect output) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(java(), "-cp", System.getProperty("java.class.path")));
        command.addAll(launch.flags());
        command.add(launch.main().getName());
        command.addAll(launch.arguments());
        Path log = log(launch.log());
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(output).redirectError(log.toFile());

        long start = System.nanoTime();
        Process process = builder.start();
        Thread reaper = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(reaper);
        try {
            if (!process.waitFor(launch.timeout().toMillis(), TimeUnit.MILLISECONDS)) {
                throw new IOException(
                        "the JVM did not end within " + launch.timeout().toSeconds() + " s; see " + log);
            }
            if (process.exitValue() != 0) {
                throw new IOException("the JVM ended with status " + process.exitValue() + "; see " + log);
            }
            return Duration.ofNanos(System.nanoTime() - start);
        } finally {
            process.destroyForcibly().waitFor();
            Runtime.getRuntime().removeShutdownHook(reaper);
        }
    }
}
