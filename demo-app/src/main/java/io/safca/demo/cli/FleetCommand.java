package io.safca.demo.cli;

import io.safca.demo.compare.Jars;
import io.safca.demo.fleet.DemoFleet;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "fleet",
        description = "Run a peer, and servers under load that join it, on loopback. It needs no etcd.",
        footer = "%nExample: demo-app/run fleet --nodes 4")
final class FleetCommand extends Subcommand {
    private static final int MOST_NODES = 20;

    @Option(names = "--nodes", paramLabel = "N", description = "How many servers.")
    int nodes = 3;

    @Option(names = "--port", paramLabel = "PORT", description = "The peer's. 0 is any free port.")
    int port = 8779;

    @Option(names = "--for", paramLabel = "TIME", defaultValue = "1h", description = "When to end.")
    Duration length = Duration.ZERO;

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException {
        if (nodes < 1 || nodes > MOST_NODES) {
            throw new IllegalArgumentException("--nodes must be from 1 to " + MOST_NODES);
        }
        Jars jars = new Jars(Jars.own(), Jars.builtBeside("agent/target/safca-agent.jar"));
        Path console = Jars.existing(Jars.builtBeside("jmx-console/target/safca.jar"));
        try (DemoFleet fleet = new DemoFleet()) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> close(fleet)));
            fleet.start(jars, console, port, nodes, out);
            fleet.run(length, out);
        }
    }

    private static void close(DemoFleet fleet) {
        try {
            fleet.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
