package io.safca.benchmarks.servers;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.LoadPhase.PhaseKind;
import io.safca.servers.SampleProcess;
import io.safca.servers.SampleServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** How long a request takes when every thread of a pool waits for ever. */
final class HangMeasurement {
    private static final int TIMEOUT_SECONDS = 10;

    private HangMeasurement() {}

    /** Every request thread waits for a lock. After attaching, the time counts from the start of the command. */
    static ResultTable hang(List<SampleServer> samples, long seed) throws IOException, InterruptedException {
        var warmup = new PathLoad("/wait", List.of(PathLoad.phase(PhaseKind.WARMUP, 5, PathLoad.CALM_RATE)), seed);
        var table = new ResultTable("Server", "Health check answered", "Target");
        for (SampleSetup setup : SampleSetup.of(samples)) {
            try (SampleProcess server = setup.start(SampleServer.NO_RESERVE)) {
                warmup.play(server.client());
                server.block(SampleServer.THREADS);
                double millis = time(server, "/health").join();
                table.row(
                        setup.toString(),
                        cell(millis),
                        setup.agent() ? Cells.target("1 s", millis <= 1000) : Cells.NONE);
                if (!setup.agent()) {
                    CompletableFuture<Double> health = time(server, "/health");
                    server.safca("attach");
                    table.row(
                            setup.sample() + ", attached",
                            cell(health.join()),
                            Cells.target("5 s", health.join() <= 5000));
                }
            }
        }
        return table;
    }

    /** The first tasks of Spring's {@code @Async} pool wait for children that queue behind them. */
    static ResultTable nested() throws IOException, InterruptedException {
        var table = new ResultTable("Server", "All parents complete");
        for (SampleSetup setup : SampleSetup.of(List.of(SampleServer.SPRING_BOOT))) {
            try (SampleProcess server = setup.start()) {
                table.row(setup.toString(), cell(time(server, "/nested").join()));
            }
        }
        return table;
    }

    private static CompletableFuture<Double> time(SampleProcess server, String path) {
        long start = System.nanoTime();
        return server.client()
                .send(path)
                .thenApply(answer -> (System.nanoTime() - start) / 1e6)
                .completeOnTimeout(Double.POSITIVE_INFINITY, TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    private static String cell(double millis) {
        return Double.isInfinite(millis) ? "not in " + TIMEOUT_SECONDS + " s" : Cells.millis(millis);
    }
}
