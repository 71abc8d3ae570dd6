package io.safca.benchmarks.fleet;

import io.safca.console.connection.Login;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.NodesFile;
import io.safca.demo.compare.ServerProcess;
import io.safca.demo.database.SimulatedDatabase;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A scratch folder with a password and a nodes file, and the processes that run in it. Closing it ends and removes them all. */
public final class ProcessGroup implements AutoCloseable {
    private static final String HEAP_LIMIT = "-Xmx512m";

    private final Path folder = Files.createTempDirectory("safca-fleet");
    private final List<ChildProcess> children = new CopyOnWriteArrayList<>();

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
        Duration timeout = Duration.ofSeconds(30);
        return new Fleet(
                new NodesFile(nodesFile()),
                () -> Login.read("safca", passwordFile()),
                new Fleet.Timeouts(timeout, timeout));
    }

    public ChildProcess start(ProcessBuilder command) throws IOException {
        return start(command, Files.createTempFile(folder, "process", ".log"));
    }

    public ChildProcess start(ProcessBuilder command, Path log) throws IOException {
        ChildProcess child = ChildProcess.start(command.directory(folder.toFile()), log);
        children.add(child);
        return child;
    }

    /** Runs {@code safca fleet COMMAND} on the listed nodes. */
    public ChildProcess console(String command, String... arguments) throws IOException {
        ProcessBuilder console = JavaCommand.java(
                HEAP_LIMIT,
                "-jar",
                Project.CONSOLE_JAR.toString(),
                "fleet",
                command,
                "--nodes=" + nodesFile(),
                "--password-file=" + passwordFile());
        return start(JavaCommand.append(console, arguments));
    }

    /** The start of a command line, for a JVM whose agent listens on a free port and has any further options. */
    public ProcessBuilder javaWithAgent(String options) {
        return JavaCommand.java(
                HEAP_LIMIT,
                Project.agent("port=0,jmx-delay=1ms,password-file=" + passwordFile()
                        + (options.isEmpty() ? "" : "," + options)));
    }

    /** Starts {@code serve} on free ports, with any further options for the agent, which may be empty. */
    public DemoNode node(String agentOptions, String... serveArguments) throws IOException {
        ProcessBuilder serve = ServerProcess.command(javaWithAgent(agentOptions), Project.DEMO_JAR);
        return new DemoNode(start(JavaCommand.append(serve, serveArguments)));
    }

    /** Starts the demo's database, and returns its port once it listens. */
    public int database(String... arguments) throws IOException {
        ProcessBuilder command = JavaCommand.java(
                HEAP_LIMIT, "-jar", Project.DEMO_JAR.toString(), "database", "--port=0", "--until-eof");
        String announcement = start(JavaCommand.append(command, arguments)).awaitOutput(".*port \\d+\\R");
        return SimulatedDatabase.portAnnouncedIn(announcement).orElseThrow();
    }

    @Override
    public void close() throws IOException {
        for (ChildProcess child : children) {
            child.close();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
