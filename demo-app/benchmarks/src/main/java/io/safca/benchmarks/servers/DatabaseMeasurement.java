package io.safca.benchmarks.servers;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.LoadPhase.PhaseKind;
import io.safca.demo.load.RequestOutcome;
import io.safca.demo.load.Trace;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.mbean.PoolAttribute;
import io.safca.protocol.state.Verdict;
import io.safca.servers.SampleMBeans;
import io.safca.servers.SampleProcess;
import io.safca.servers.SampleServer;
import io.safca.testkit.RemoteMBean;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** More requests than ten connections can serve. Threads cannot help, and the agent should find that out. */
final class DatabaseMeasurement {
    private static final int WARMUP_SECONDS = 8;
    private static final int OVERLOAD_SECONDS = 20;
    private static final Duration POLL = Duration.ofMillis(250);

    private record PoolReading(boolean downstream, long borrowed) {}

    private DatabaseMeasurement() {}

    static ResultTable measure(List<SampleServer> samples, long seed) throws IOException, InterruptedException {
        var load = new PathLoad(
                "/query",
                List.of(
                        PathLoad.phase(PhaseKind.WARMUP, WARMUP_SECONDS, PathLoad.CALM_RATE),
                        PathLoad.phase(PhaseKind.BURST, OVERLOAD_SECONDS, 260)),
                seed);
        var table = new ResultTable(
                "Server",
                "Served a second",
                "Failed",
                "Readings with DOWNSTREAM",
                "Most borrowed",
                "Readings with no loan",
                "Target");
        double bare = Double.NaN;
        for (SampleSetup setup : SampleSetup.of(samples)) {
            try (SampleProcess server = setup.start();
                    SampleMBeans jmx = server.jmx()) {
                server.client().clump("/query", 10);
                var playing = CompletableFuture.supplyAsync(
                        () -> load.play(server.client()), task -> new Thread(task, setup + ", load").start());
                List<PoolReading> readings = setup.agent() ? watch(jmx.pool(server.requestPool())) : List.of();
                Trace trace = playing.join();
                double served = throughput(trace);
                bare = setup.agent() ? bare : served;
                table.row(
                        setup.toString(),
                        Cells.number(served, 1),
                        PathLoad.failed(trace),
                        share(readings.stream().filter(PoolReading::downstream).count(), readings),
                        readings.stream()
                                .map(PoolReading::borrowed)
                                .max(Long::compare)
                                .map(Cells::count)
                                .orElse(Cells.NONE),
                        share(
                                readings.stream()
                                        .filter(reading -> reading.borrowed() == 0)
                                        .count(),
                                readings),
                        setup.agent() ? Cells.target("97% of bare", served >= 0.97 * bare) : Cells.NONE);
            }
        }
        return table;
    }

    /** Reads the pool throughout the overload. */
    private static List<PoolReading> watch(RemoteMBean pool) throws IOException, InterruptedException {
        Thread.sleep(WARMUP_SECONDS * 1000L);
        var readings = new ArrayList<PoolReading>();
        while (POLL.multipliedBy(readings.size()).toSeconds() < OVERLOAD_SECONDS) {
            readings.add(new PoolReading(
                    pool.get(PoolAttribute.VERDICT.jmxName()).equals(Verdict.DOWNSTREAM.name()),
                    pool.count(Measure.BORROWED_THREADS.jmxName())));
            Thread.sleep(POLL.toMillis());
        }
        return readings;
    }

    private static String share(long count, List<PoolReading> readings) {
        return Cells.percent(100.0 * count / readings.size());
    }

    private static double throughput(Trace trace) {
        long from = trace.schedule().startOf(1).toNanos();
        long to = trace.schedule().length().toNanos();
        return trace.requests().stream()
                        .filter(request -> request.outcome() == RequestOutcome.SERVED)
                        .filter(request -> from <= request.answeredNanos() && request.answeredNanos() < to)
                        .count()
                / (double) OVERLOAD_SECONDS;
    }
}
