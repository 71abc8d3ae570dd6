package io.safca.fleetbench.process;

import io.safca.console.connection.Login;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.NodesFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A scratch folder with a password and a nodes file, and the processes that run in it. Closing it ends and removes them all. */
public final class ProcessGroup implements AutoCloseable {
    private static final Path ROOT =
            Path.of(System.getProperty("project.root", "../..")).toAbsolutePath();

    public static final Path AGENT_JAR = ROOT.resolve("agent/target/safca-agent.jar");
    public static final Path DEMO_JAR = ROOT.resolve("demo-app/target/safca-demo.jar");
    public static final Path CONSOLE_JAR = ROOT.resolve("jmx-console/target/safca.jar");

    private final Path folder = Files.createTempDirectory("safca-fleet");
    private final List<Child> children = new CopyOnWriteArrayList<>();

    public ProcessGroup() throws IOException {
        Files.writeString(passwordFile(), UUID.randomUUID().toString());
    }

    public Path folder() {
        return folder;
    }

    public Path passwordFile() {
        return folder.resolve("password");
    }

    public Path nodesFile() {
        return folder.resolve("nodes.txt");
    }

    /** Replaces the nodes file in one step. */
    public void list(List<String> lines) throws IOException {
        Files.move(Files.write(folder.resolve("nodes.new"), lines), nodesFile(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** The listed nodes, for the benchmark's own questions. */
    public Fleet fleet() {
        Duration patience = Duration.ofSeconds(30);
        return new Fleet(
                new NodesFile(nodesFile()),
                () -> Login.read("safca", passwordFile()),
                new Fleet.Timeouts(patience, patience));
    }

    public Child start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("SAFCA_"));
        Child child = new Child(builder, Files.createTempFile(folder, "process", ".log"));
        children.add(child);
        return child;
    }

    /** The start of a command line, for a JVM that starts fast and leaves the few cores to the others. */
    public static List<String> java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Runs {@code safca fleet COMMAND} on the listed nodes. */
    public Child console(String command, String... arguments) throws IOException {
        List<String> line = java(
                "-jar",
                CONSOLE_JAR.toString(),
                "fleet",
                command,
                "--nodes=" + nodesFile(),
                "--password-file=" + passwordFile());
        line.addAll(List.of(arguments));
        return start(line);
    }

    /** Starts {@code serve} on free ports, with any further options for the agent, which may be empty. */
    public DemoNode node(String agentOptions, String... serveArguments) throws IOException {
        List<String> line = java(
                "-javaagent:" + AGENT_JAR + "=port=0,jmx-delay=1ms,password-file=" + passwordFile()
                        + (agentOptions.isEmpty() ? "" : "," + agentOptions),
                "-jar",
                DEMO_JAR.toString(),
                "serve",
                "--udp-port=0",
                "--http-port=0",
                "--until-eof");
        line.addAll(List.of(serveArguments));
        return new DemoNode(start(line));
    }

    @Override
    public void close() throws IOException {
        children.forEach(Child::close);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
