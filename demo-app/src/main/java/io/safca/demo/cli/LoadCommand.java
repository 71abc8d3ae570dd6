package io.safca.demo.cli;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.Progress;
import io.safca.demo.load.RequestSummary;
import io.safca.demo.load.Trace;
import io.safca.demo.protocol.ServerPorts;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Send seeded Poisson arrivals to a running server, and report on each phase.",
        footer = "%nExample: safca-demo load --protocol http calm=10s burst=20s deadlock=15s")
final class LoadCommand extends Subcommand {
    @Mixin
    LoadOptions load = new LoadOptions();

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The server's address.")
    String host = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Its port, if not " + ServerPorts.DEFAULT_UDP + " for UDP or " + ServerPorts.DEFAULT_HTTP
                    + " for HTTP.")
    @Nullable
    Integer port;

    @Option(
            names = "--patience",
            paramLabel = "TIME",
            defaultValue = "5s",
            description = "How long to wait for answers after the last phase.")
    Duration patience = Duration.ZERO;

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException {
        ArrivalSchedule schedule = load.schedule();
        var server = new InetSocketAddress(
                InetAddress.getByName(host),
                port != null
                        ? port
                        : load.protocol.port(new ServerPorts(ServerPorts.DEFAULT_UDP, ServerPorts.DEFAULT_HTTP)));
        out.println(Progress.LEGEND);
        Trace trace = LoadGenerator.run(schedule, load.protocol, server, patience, new Progress(out));

        var table = new ResultTable(
                "phase", "requests", "served", "dropped", "unanswered", "mean", "p50", "p99", "new threads");
        for (int index = 0; index < schedule.phases().size(); index++) {
            RequestSummary phase = trace.inPhase(index);
            table.row(
                    schedule.phases().get(index).kind().toString(),
                    Cells.count(phase.sent()),
                    Cells.count(phase.served()),
                    Cells.count(phase.dropped()),
                    Cells.count(phase.unanswered()),
                    Cells.millis(phase.meanMillis()),
                    Cells.millis(phase.p50Millis()),
                    Cells.millis(phase.p99Millis()),
                    Cells.count(phase.newThreads()));
        }
        out.println();
        table.print(out);
    }
}
