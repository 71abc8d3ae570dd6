package io.safca.demo.experiment;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.safca.demo.load.Protocol;
import io.safca.demo.protocol.Ports;
import io.safca.demo.server.ServerSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * The server in a fresh JVM, on free loopback ports. It exits when its standard input closes, so it cannot outlive this
 * JVM, however this one ends.
 */
final class ServerProcess implements AutoCloseable {
    private static final int START_SECONDS = 60;

    private final Process process;
    private final Queue<String> log = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Ports> ports = new CompletableFuture<>();

    private ServerProcess(Process process) {
        this.process = process;
    }

    static ServerProcess start(Path demoJar, List<String> jvmArguments, ServerSettings settings) throws IOException {
        ProcessBuilder command = Jars.command(
                jvmArguments,
                demoJar,
                "serve",
                "--threads=" + settings.threads(),
                "--queue=" + settings.queue(),
                "--service-time=" + settings.serviceTime().toMillis() + "ms",
                "--service-deviation=" + settings.serviceDeviation().toMillis() + "ms",
                "--udp-port=0",
                "--http-port=0",
                "--until-eof");
        var server = new ServerProcess(command.start());
        var reader = new Thread(server::readOutput, "server-output");
        reader.setDaemon(true);
        reader.start();
        return server;
    }

    private void readOutput() {
        try (BufferedReader output = process.inputReader()) {
            for (String line; (line = output.readLine()) != null; ) {
                if (!Ports.announcedIn(line).map(ports::complete).orElse(false)) {
                    log.add(line);
                }
            }
            ports.completeExceptionally(new IOException("the server exited"));
        } catch (IOException e) {
            ports.completeExceptionally(e);
        }
    }

    long pid() {
        return process.pid();
    }

    /** Waits until the server listens. */
    InetSocketAddress address(Protocol protocol) throws IOException, InterruptedException {
        try {
            int port = protocol.port(ports.get(START_SECONDS, SECONDS));
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("the server did not start. It printed:\n" + String.join("\n", log), e);
        }
    }

    /** Everything else that the JVM has printed: the agent's log. Fails if the JVM has died. */
    List<String> log() throws IOException {
        if (!process.isAlive()) {
            throw new IOException("the server exited during the load, with status " + process.exitValue());
        }
        return List.copyOf(log);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
