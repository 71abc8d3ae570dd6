package io.safca.servers.benchmark;

import io.safca.demo.experiment.Table;
import io.safca.demo.load.Phase.Kind;
import io.safca.demo.load.Trace;
import io.safca.servers.Sample;
import io.safca.servers.Server;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A burst of two and a half times what the pool can serve, on an endpoint that only waits. Then SIGTERM. */
final class Burst {
    private Burst() {}

    static Table measure(List<Sample> samples, long seed) throws IOException, InterruptedException {
        var load = new Load(
                "/wait",
                List.of(
                        Load.phase(Kind.WARMUP, 15, Load.CALM_RATE),
                        Load.phase(Kind.CALM, 8, Load.CALM_RATE),
                        Load.phase(Kind.BURST, 4, 500)),
                seed);
        var table = new Table("burst", "calm p99", "burst p99", "ratio", "failed", "send lag p99", "SIGTERM");
        for (Setup setup : Setup.of(samples)) {
            try (Server server = setup.start()) {
                Trace trace = load.play(server.client());
                long signalled = System.nanoTime();
                server.terminate();
                double exit = (System.nanoTime() - signalled) / 1e6;
                double calm = trace.during(Kind.CALM).p99Millis();
                double burst = trace.during(Kind.BURST).p99Millis();
                table.row(
                        setup.toString(),
                        Table.millis(calm),
                        Table.millis(burst),
                        String.format(Locale.ROOT, "%.2f", burst / calm),
                        Load.failed(trace),
                        Table.millis(trace.sendLagP99Millis()),
                        Table.millis(exit));
            }
        }
        return table;
    }
}
