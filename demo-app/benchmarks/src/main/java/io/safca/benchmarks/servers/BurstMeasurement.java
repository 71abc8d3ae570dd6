package io.safca.benchmarks.servers;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.LoadPhase.PhaseKind;
import io.safca.demo.load.Trace;
import io.safca.servers.SampleProcess;
import io.safca.servers.SampleServer;
import java.io.IOException;
import java.util.List;

/** A burst of two and a half times what the pool can serve, on an endpoint that only waits. Then SIGTERM. */
final class BurstMeasurement {
    private BurstMeasurement() {}

    static ResultTable measure(List<SampleServer> samples, long seed) throws IOException, InterruptedException {
        var load = new PathLoad(
                "/wait",
                List.of(
                        PathLoad.phase(PhaseKind.WARMUP, 15, PathLoad.CALM_RATE),
                        PathLoad.phase(PhaseKind.CALM, 8, PathLoad.CALM_RATE),
                        PathLoad.phase(PhaseKind.BURST, 4, 500)),
                seed);
        var table = new ResultTable(
                "Server", "Calm p99", "Burst p99", "Ratio", "Failed", "Send lag p99", "Exit after SIGTERM", "Target");
        for (SampleSetup setup : SampleSetup.of(samples)) {
            try (SampleProcess server = setup.start()) {
                Trace trace = load.play(server.client());
                long signalled = System.nanoTime();
                server.terminate();
                double exit = (System.nanoTime() - signalled) / 1e6;
                double calm = trace.during(PhaseKind.CALM).p99Millis();
                double burst = trace.during(PhaseKind.BURST).p99Millis();
                table.row(
                        setup.toString(),
                        Cells.millis(calm),
                        Cells.millis(burst),
                        Cells.number(burst / calm, 2),
                        PathLoad.failed(trace),
                        Cells.millis(trace.sendLagP99Millis()),
                        Cells.millis(exit),
                        setup.agent() ? Cells.target("under 1.3", burst / calm < 1.3) : Cells.NONE);
            }
        }
        return table;
    }
}
