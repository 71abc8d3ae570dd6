package io.safca.benchmarks.servers;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.Percentiles;
import io.safca.demo.figures.ResultTable;
import io.safca.servers.RawConnection;
import io.safca.servers.SampleProcess;
import io.safca.servers.SampleServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Closed-loop throughput on a path that does nothing. A bare JVM and one with the agent take short turns, so that a drift
 * in the machine's speed touches both. Each pair is fresh, since two JVMs never compile quite alike.
 */
final class ThroughputMeasurement {
    private static final int CONNECTIONS = 8;
    private static final Duration TURN = Duration.ofMillis(500);
    private static final String KEEP_ALIVE = "-Dserver.tomcat.max-keep-alive-requests=-1";
    private static final String REQUEST = RawConnection.post("/health", 0);

    private ThroughputMeasurement() {}

    /** @param seconds how long each JVM is measured, after twice as long a warm-up */
    static ResultTable measure(int pairs, int seconds) throws IOException, InterruptedException {
        var table = new ResultTable("Pair", "Bare, a second", "Agent, a second", "Ratio", "Target");
        var ratios = new double[pairs];
        long turns = Duration.ofSeconds(seconds).dividedBy(TURN);
        for (int pair = 0; pair < pairs; pair++) {
            try (SampleProcess bare = new SampleSetup(SampleServer.SPRING_BOOT, false).start(KEEP_ALIVE);
                    SampleProcess agent = new SampleSetup(SampleServer.SPRING_BOOT, true).start(KEEP_ALIVE)) {
                alternate(bare, agent, 2 * turns);
                Served served = alternate(bare, agent, turns);
                ratios[pair] = (double) served.agent() / served.bare();
                table.row(
                        String.valueOf(pair + 1),
                        Cells.count(served.bare() / seconds),
                        Cells.count(served.agent() / seconds),
                        Cells.share(ratios[pair], 1),
                        Cells.NONE);
            }
        }
        double median = Percentiles.interpolated(ratios, 50);
        table.row("Median", Cells.NONE, Cells.NONE, Cells.share(median, 1), Cells.target("98%", median >= 0.98));
        return table;
    }

    private record Served(long bare, long agent) {}

    private static Served alternate(SampleProcess bare, SampleProcess agent, long turns)
            throws IOException, InterruptedException {
        long byBare = 0;
        long byAgent = 0;
        for (long i = 0; i < turns; i++) {
            byBare += turn(bare);
            byAgent += turn(agent);
        }
        return new Served(byBare, byAgent);
    }

    private static long turn(SampleProcess server) throws IOException, InterruptedException {
        long end = System.nanoTime() + TURN.toNanos();
        Callable<Long> caller = () -> callUntil(server, end);
        ExecutorService callers = Executors.newFixedThreadPool(CONNECTIONS);
        try {
            long served = 0;
            for (Future<Long> each : callers.invokeAll(Collections.nCopies(CONNECTIONS, caller))) {
                served += each.get();
            }
            return served;
        } catch (ExecutionException e) {
            throw new IOException("a request failed: " + e.getCause(), e);
        } finally {
            callers.shutdown();
        }
    }

    private static long callUntil(SampleProcess server, long end) throws IOException {
        try (RawConnection connection = server.http().connect()) {
            long served = 0;
            for (; System.nanoTime() - end < 0; served++) {
                connection.write(REQUEST);
                int status = connection.read().status();
                if (status != 200) {
                    throw new IOException("status " + status);
                }
            }
            return served;
        }
    }
}
