package io.safca.demo.cli;

import io.safca.demo.database.SimulatedDatabase;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "database",
        description = "Run a stand-in for a database on loopback, for `serve --database`.",
        footer = {
            "%nOver TCP, the line `slow 20` makes queries take 20 times as long, and `well` ends that.",
            "%nExample: safca-demo database --service-time 20ms --knee 40"
        })
final class DatabaseCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "PORT", description = "0 is any free port.")
    int port = 9099;

    @Option(
            names = "--service-time",
            paramLabel = "TIME",
            defaultValue = "20ms",
            description = "How long a query takes.")
    Duration serviceTime = Duration.ZERO;

    @Option(
            names = "--knee",
            paramLabel = "N",
            description = "Past N concurrent queries, c of them take (c/N)^2 times as long. None by default.")
    @Nullable
    Integer knee;

    @Mixin
    Lifetime lifetime = new Lifetime();

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException {
        try (SimulatedDatabase running =
                SimulatedDatabase.start(port, serviceTime, knee != null ? knee : SimulatedDatabase.NO_KNEE)) {
            out.println(running.announcement());
            lifetime.await();
        }
    }
}
