package io.safca.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A sample in a fresh JVM, on a free loopback port. Its output is kept under {@code agent/compatibility/harness/target/runs}. */
public final class Server implements AutoCloseable {
    private final Sample sample;
    private final int port;
    private final String[] flags;
    private final Path log;
    private final Process process;
    private final Client client;

    private Server(Sample sample, int port, String... flags) throws IOException {
        this.sample = sample;
        this.port = port;
        this.flags = flags.clone();
        Path runs = Files.createDirectories(Project.ROOT.resolve("agent/compatibility/harness/target/runs"));
        Path folder = Files.createTempDirectory(runs, sample + "-");
        Files.write(
                folder.resolve("options"),
                Stream.concat(Stream.of("-Dport=" + port, "-Djava.io.tmpdir=" + folder), Stream.of(flags))
                        .map(flag -> '"' + flag + '"')
                        .toList());
        log = folder.resolve("output.log");
        client = new Client(port);
        process = sample.command("@options")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    /** Returns once it has answered a health check. */
    public static Server start(Sample sample, String... flags) throws IOException, InterruptedException {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        return start(sample, port, flags);
    }

    /** Ends it with SIGTERM, and starts another on the same port, which is a part of a pool's name. */
    public Server restart() throws IOException, InterruptedException {
        terminate();
        return start(sample, port, flags);
    }

    private static Server start(Sample sample, int port, String... flags) throws IOException, InterruptedException {
        var server = new Server(sample, port, flags);
        try {
            Waits.until("it to listen", server::listens);
            server.client.send("/health").join();
            return server;
        } catch (IOException | InterruptedException | RuntimeException e) {
            server.close();
            throw new IOException(sample + " did not start (" + e.getMessage() + "). It printed:\n" + server.log(), e);
        }
    }

    private boolean listens() throws IOException {
        if (!process.isAlive()) {
            throw new IOException("it exited with status " + process.exitValue());
        }
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    public Client client() {
        return client;
    }

    public String requestPool() {
        return sample.pool(port);
    }

    public Jmx jmx() throws IOException {
        return Jmx.connect(process.pid());
    }

    public String log() throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    }

    /** Returns once that many request threads wait for the lock. Their requests end after {@code /release}. */
    public List<CompletableFuture<String>> block(int threads) throws IOException, InterruptedException {
        client.send("/hold").join();
        long before = waits();
        var requests = client.send("/lock", threads);
        Waits.until(threads + " request threads to block", () -> waits() >= before + threads);
        return requests;
    }

    private long waits() throws IOException {
        return log().lines().filter("waiting for the ledger"::equals).count();
    }

    /** Runs {@code safca COMMAND PID}, which must succeed, and returns what it printed. */
    public String safca(String command) throws IOException, InterruptedException {
        Process console = new ProcessBuilder(Project.JAVA, "-jar", Project.CONSOLE, command, "" + process.pid())
                .redirectErrorStream(true)
                .start();
        String output = new String(console.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (console.waitFor() != 0) {
            throw new IOException("safca " + command + " failed: " + output);
        }
        return output;
    }

    /** Sends SIGTERM, and returns the exit status. */
    public int terminate() throws IOException, InterruptedException {
        process.destroy();
        if (!process.waitFor(Waits.LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            throw new IOException(sample + " outlived SIGTERM; see " + log);
        }
        return process.exitValue();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
