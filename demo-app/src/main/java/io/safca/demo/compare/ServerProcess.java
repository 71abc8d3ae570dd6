package io.safca.demo.compare;

import io.safca.demo.load.Protocol;
import io.safca.demo.protocol.ServerPorts;
import io.safca.demo.server.ServerSettings;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The server in a fresh JVM, which may still be starting. */
public record ServerProcess(ChildProcess child) implements AutoCloseable {
    /**
     * Returns the command that has this JVM serve on free loopback ports. The server exits when its standard input closes,
     * so it cannot outlive its parent, however that one ends.
     */
    public static ProcessBuilder command(ProcessBuilder java, Path demoJar) {
        return JavaCommand.append(
                java, "-jar", demoJar.toString(), "serve", "--udp-port=0", "--http-port=0", "--until-eof");
    }

    public static ServerProcess start(ProcessBuilder java, Path demoJar, ServerSettings settings) throws IOException {
        ProcessBuilder command = JavaCommand.append(
                command(java, demoJar),
                "--threads=" + settings.threads(),
                "--queue=" + settings.queue(),
                "--service-time=" + settings.serviceTime().toMillis() + "ms",
                "--service-deviation=" + settings.serviceDeviation().toMillis() + "ms");
        Path log = Files.createTempFile("safca-demo-", ".log");
        log.toFile().deleteOnExit();
        return new ServerProcess(ChildProcess.start(command, log));
    }

    /** Waits until the server listens. */
    public ServerPorts ports() throws IOException {
        return ServerPorts.announcedIn(child.awaitOutput("(Listening on .*)\\R"))
                .orElseThrow();
    }

    /** Waits until the server listens. */
    public InetSocketAddress address(Protocol protocol) throws IOException {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), protocol.port(ports()));
    }

    /** Everything else that the JVM has printed: the agent's log. Fails if the JVM has died. */
    List<String> log() throws IOException {
        if (!child.process().isAlive()) {
            throw new IOException("the server exited during the load, with status "
                    + child.process().exitValue());
        }
        return child.output()
                .lines()
                .filter(line -> ServerPorts.announcedIn(line).isEmpty())
                .toList();
    }

    @Override
    public void close() throws IOException {
        child.close();
    }
}
