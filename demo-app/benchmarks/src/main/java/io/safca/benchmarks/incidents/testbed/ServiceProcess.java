package io.safca.benchmarks.incidents.testbed;

import com.google.gson.Gson;
import io.safca.demo.compare.Jars;
import io.safca.servers.MockPartner;
import io.safca.servers.Postgres;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The Spring Boot service in a fresh JVM, on a free loopback port. Closing it kills it, whatever it has left to do. */
public final class ServiceProcess implements AutoCloseable {
    private static final Path JAR = Project.ROOT.resolve("agent/compatibility/incident-service/target/service.jar");

    private final int port = Ports.free();
    private final Path readings;
    private final ChildProcess child;

    /**
     * @param java the start of its command line
     * @param folder for its log and its readings, and for whatever Tomcat and Sentinel write
     */
    public ServiceProcess(ProcessBuilder java, Postgres database, MockPartner partner, Path folder) throws IOException {
        readings = folder.resolve("readings.jsonl");
        Files.deleteIfExists(readings);
        java.environment().keySet().removeIf(name -> name.matches("(SPRING|SERVER|MANAGEMENT|CSP)_.*"));
        java.environment().putAll(database.springVariables());
        JavaCommand.append(
                java,
                "-Djava.io.tmpdir=" + folder,
                "-Duser.home=" + folder,
                "-jar",
                Jars.existing(JAR).toString(),
                "--server.port=" + port,
                "--partner.url=" + partner.url(),
                "--readings.file=" + readings);
        child = ChildProcess.start(java, folder.resolve("service.log"));
    }

    /** Returns its address once it listens. */
    public URI awaitStart() throws IOException {
        child.awaitOutput("Started IncidentService");
        return URI.create("http://127.0.0.1:" + port);
    }

    /**
     * Lets the load generator, the partner and the database go first, as if they had machines of their own. Hundreds of
     * computing threads would otherwise starve them. Linux has a priority for each thread, which a new thread inherits.
     */
    public void lowerPriority() throws IOException, InterruptedException {
        var renice = new ArrayList<>(List.of("renice", "-n", "19", "-p"));
        try (Stream<Path> threads = Files.list(Path.of("/proc", child.pid(), "task"))) {
            threads.forEach(thread -> renice.add(thread.getFileName().toString()));
        }
        // It fails for a thread that has just ended, and goes on with the others.
        ChildProcess.run(new ProcessBuilder(renice));
    }

    public boolean isAlive() {
        return child.process().isAlive();
    }

    /** Leaves out a line that it has not finished. */
    public List<ServiceReading> readings() throws IOException {
        var gson = new Gson();
        return Files.readAllLines(readings).stream()
                .filter(line -> line.endsWith("}"))
                .map(line -> gson.fromJson(line, ServiceReading.class))
                .toList();
    }

    @Override
    public void close() throws IOException {
        child.close();
    }
}
