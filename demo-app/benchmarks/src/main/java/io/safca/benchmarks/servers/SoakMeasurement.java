package io.safca.benchmarks.servers;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.LoadPhase.PhaseKind;
import io.safca.demo.load.Trace;
import io.safca.servers.SampleMBeans;
import io.safca.servers.SampleProcess;
import io.safca.servers.SampleServer;
import io.safca.testkit.RemoteMBean;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A long, light load with bursts, while an operator switches at random. It measures no speed, so all run at once. */
final class SoakMeasurement {
    private static final int LAP_SECONDS = 30;
    private static final int WARMUP_LAPS = 2;

    /** The default ceiling, less one thread for the request that releases the others. */
    private static final int NEAR_CEILING = 8 * SampleServer.THREADS - 1;

    /** Longer than the client keeps an idle connection, whose buffers are on the server's heap. */
    private static final long REST_MILLIS = 15_000;

    private record Footprint(long threads, String heap) {}

    private final SampleSetup setup;
    private final SampleProcess server;
    private final SampleMBeans jmx;
    private final Random random;
    private int switches;

    private SoakMeasurement(SampleSetup setup, SampleProcess server, SampleMBeans jmx, long seed) {
        this.setup = setup;
        this.server = server;
        this.jmx = jmx;
        this.random = new Random(seed);
    }

    static ResultTable measure(List<SampleServer> samples, int minutes, long seed)
            throws IOException, InterruptedException {
        var seeds = new Random(seed);
        var rows = new ArrayList<FutureTask<String[]>>();
        for (SampleSetup setup : SampleSetup.of(samples)) {
            long own = seeds.nextLong();
            var row = new FutureTask<>(() -> {
                try (SampleProcess server = setup.start();
                        SampleMBeans jmx = server.jmx()) {
                    return new SoakMeasurement(setup, server, jmx, own).run(minutes * 60 / LAP_SECONDS);
                }
            });
            new Thread(row, setup.toString()).start();
            rows.add(row);
        }
        var table = new ResultTable("Server", "Failed", "Switches", "Threads before", "After", "Heap before", "After");
        for (FutureTask<String[]> row : rows) {
            try {
                table.row(row.get());
            } catch (ExecutionException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
        return table;
    }

    private String[] run(int laps) throws IOException, InterruptedException {
        play(WARMUP_LAPS);
        Footprint before = atRest();
        Trace trace = play(laps);
        Footprint after = atRest();
        return new String[] {
            setup.toString(),
            PathLoad.failed(trace),
            Cells.count(switches),
            Cells.count(before.threads()),
            Cells.count(after.threads()),
            before.heap(),
            after.heap()
        };
    }

    /** Each lap has one burst, at a random moment. */
    private Trace play(int laps) throws IOException, InterruptedException {
        var phases = new ArrayList<LoadPhase>();
        for (int lap = 0; lap < laps; lap++) {
            int lead = random.nextInt(1, LAP_SECONDS - 1);
            phases.add(PathLoad.phase(PhaseKind.CALM, lead, 10));
            phases.add(PathLoad.phase(PhaseKind.BURST, 1, 300));
            phases.add(PathLoad.phase(PhaseKind.CALM, LAP_SECONDS - 1 - lead, 10));
        }
        var load = new PathLoad("/wait", phases, random.nextLong());
        var playing = CompletableFuture.supplyAsync(
                () -> load.play(server.client()), task -> new Thread(task, setup + ", load").start());
        for (switches = 0; setup.agent() && !playing.isDone(); switches++) {
            switchAtRandom(jmx.pool(server.requestPool()));
            Thread.sleep(random.nextLong(200, 3000));
        }
        return playing.join();
    }

    private void switchAtRandom(RemoteMBean pool) throws IOException {
        List<String> architectures = setup.sample().architectures();
        if (pool.get("Pinned").equals(true) && random.nextInt(3) == 0) {
            pool.call("resume");
        } else {
            pool.call("switchTo", architectures.get(random.nextInt(architectures.size())), 0L);
        }
    }

    /**
     * Brings the server to its high-water marks first, which otherwise depend on its latest bursts: the pool's own threads,
     * and the 100 kB of buffers that Tomcat keeps for each request that it has ever run at once.
     */
    private Footprint atRest() throws IOException, InterruptedException {
        if (setup.agent()) {
            RemoteMBean pool = jmx.pool(server.requestPool());
            pool.call("switchTo", "ELASTIC", 0L);
            var blocked = server.block(NEAR_CEILING);
            server.client().send("/release").join();
            blocked.forEach(CompletableFuture::join);
            pool.call("switchTo", "HSHA", 0L);
        }
        server.client().clump("/wait", 5 * SampleServer.THREADS);
        Thread.sleep(REST_MILLIS);
        String histogram = jmx.histogram().strip();
        long bytes = Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
        return new Footprint(
                jmx.bean("java.lang:type=Threading").count("ThreadCount"), Cells.number(bytes / 1e6, 2, " MB"));
    }
}
