package io.safca.servers;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL with one table, on a free loopback port and in a temporary folder. Closing it ends and removes it. */
public final class Postgres implements AutoCloseable {
    static final int NOBODY = 65534;

    private static final String USER = "safca";

    private final int port = Ports.free();
    private final String password = UUID.randomUUID().toString();
    private final Path folder = Files.createTempDirectory("safca-postgres");
    private final PostgresPrograms programs;
    private @Nullable ChildProcess server;
    private String version = "";

    private Postgres(PostgresPrograms programs) throws IOException {
        this.programs = programs;
    }

    public static Postgres start(PostgresPrograms programs, Path log) throws IOException, InterruptedException {
        var database = new Postgres(programs);
        try {
            database.create(log);
            return database;
        } catch (IOException | InterruptedException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    private void create(Path log) throws IOException, InterruptedException {
        Path passwordFile = Files.writeString(folder.resolve("password"), password);
        if (PostgresPrograms.ROOT) {
            Files.setAttribute(passwordFile, "unix:uid", NOBODY);
            Files.setAttribute(folder, "unix:uid", NOBODY);
        }
        run(command(
                "initdb",
                "--pgdata=data",
                "--username=" + USER,
                "--pwfile=password",
                "--auth=scram-sha-256",
                "--no-sync"));
        server = ChildProcess.start(
                command(
                        "postgres",
                        "-D",
                        "data",
                        "--port=" + port,
                        "--listen_addresses=127.0.0.1",
                        "--unix_socket_directories=",
                        "--dynamic_shared_memory_type=mmap"),
                log);
        server.awaitOutput("ready to accept connections");
        version = server.awaitOutput("starting PostgreSQL (\\S+)");
        run(JavaCommand.append(
                psql(),
                "--command=CREATE TABLE products (id int PRIMARY KEY, name text)",
                "--command=INSERT INTO products VALUES (1, 'kettle')"));
    }

    public String version() {
        return version;
    }

    /** The variables that lead Spring Boot here. On a command line, any user could read the password. */
    public Map<String, String> springVariables() {
        return Map.of(
                "SPRING_DATASOURCE_URL", "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
                "SPRING_DATASOURCE_USERNAME", USER,
                "SPRING_DATASOURCE_PASSWORD", password);
    }

    /** A client that runs each line that it is told, and ends with a failure if one fails. */
    public ChildProcess connect() throws IOException {
        return ChildProcess.start(psql());
    }

    private ProcessBuilder psql() {
        return JavaCommand.withVariable(
                "PGPASSWORD",
                password,
                command(
                        "psql",
                        "--no-psqlrc",
                        "--set=ON_ERROR_STOP=1",
                        "--host=127.0.0.1",
                        "--port=" + port,
                        "postgres",
                        USER));
    }

    private ProcessBuilder command(String program, String... arguments) {
        return programs.command(program, arguments).directory(folder.toFile());
    }

    private static void run(ProcessBuilder command) throws IOException, InterruptedException {
        Outcome outcome = ChildProcess.run(command);
        if (outcome.exit() != 0) {
            throw new IOException(String.join(" ", command.command()) + " failed: " + outcome.err());
        }
    }

    @Override
    public void close() throws IOException {
        if (server != null) {
            stop(server);
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** On SIGINT it ends its children without waiting for their clients, and frees its shared memory. */
    private static void stop(ChildProcess server) throws IOException {
        try (server) {
            server.signal("INT");
            server.awaitExit();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
