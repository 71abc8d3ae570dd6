package io.safca.servers;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A sample in a fresh JVM, on a free loopback port. Its output is kept under {@code agent/compatibility/harness/target/runs}. */
public final class SampleProcess implements AutoCloseable {
    private final SampleServer sample;
    private final int port;
    private final String[] flags;
    private final ChildProcess child;
    private final SampleClient client;

    private SampleProcess(SampleServer sample, int port, String... flags) throws IOException {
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

        ProcessBuilder command = sample.product().command(Runtimes.of(sample), "@options");
        client = sample.product().client(port, Runtimes.of(sample), folder);
        child = ChildProcess.start(command.directory(folder.toFile()), folder.resolve("output.log"));
    }

    /** Returns once it has answered a health check. */
    public static SampleProcess start(SampleServer sample, String... flags) throws IOException {
        return start(sample, Ports.free(), flags);
    }

    /** Ends it with SIGTERM, and starts another on the same port, which is a part of a pool's name. */
    public SampleProcess restart() throws IOException, InterruptedException {
        terminate();
        return start(sample, port, flags);
    }

    private static SampleProcess start(SampleServer sample, int port, String... flags) throws IOException {
        var server = new SampleProcess(sample, port, flags);
        try {
            Waits.until("it to listen", server::listens);
            server.client.send("/health").join();
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw new IOException(sample + " did not start (" + e.getMessage() + "). It printed:\n" + server.log(), e);
        }
    }

    private boolean listens() {
        if (!child.process().isAlive()) {
            throw new IllegalStateException(
                    "it exited with status " + child.process().exitValue());
        }
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    public SampleClient client() {
        return client;
    }

    /** The same client, for what only HTTP has. */
    public HttpSampleClient http() {
        return (HttpSampleClient) client;
    }

    public String requestPool() {
        return sample.product().pool().name(port);
    }

    public SampleMBeans jmx() throws IOException {
        return SampleMBeans.connect(child.pid());
    }

    public String log() throws IOException {
        return child.output();
    }

    /** Returns once that many request threads wait for the lock. Their requests end after {@code /release}. */
    public List<CompletableFuture<String>> block(int threads) throws IOException {
        client.send("/hold").join();
        long before = waits();
        var requests = client.send("/lock", threads);
        Waits.until(threads + " request threads to block", () -> waits() >= before + threads);
        return requests;
    }

    private long waits() throws IOException {
        return timesPrinted("waiting for the ledger");
    }

    public long timesPrinted(String line) throws IOException {
        return log().lines().filter(line::equals).count();
    }

    /** Sends a line to its input. */
    public void tell(String line) throws IOException {
        child.tell(line);
    }

    /** Runs {@code safca COMMAND PID ARGUMENTS}, which must succeed, and returns what it printed. */
    public String safca(String command, String... arguments) throws IOException, InterruptedException {
        Outcome console = ChildProcess.run(JavaCommand.append(JavaCommand.safca(command, child.pid()), arguments));
        String output = console.out() + console.err();
        if (console.exit() != 0) {
            throw new IOException("safca " + command + " failed: " + output);
        }
        return output;
    }

    /** Waits for a match in its log, and returns the match's last group. */
    public String awaitLog(String regex) throws IOException {
        return child.awaitOutput(regex);
    }

    /** Sends SIGTERM, and returns the exit status. */
    public int terminate() throws IOException, InterruptedException {
        return child.terminate();
    }

    @Override
    public void close() throws IOException {
        try (child) {
            client.close();
        }
    }
}
