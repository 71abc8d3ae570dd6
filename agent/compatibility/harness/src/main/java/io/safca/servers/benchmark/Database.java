package io.safca.servers.benchmark;

import io.safca.demo.experiment.Table;
import io.safca.demo.load.Outcome;
import io.safca.demo.load.Phase.Kind;
import io.safca.demo.load.Trace;
import io.safca.servers.Bean;
import io.safca.servers.Jmx;
import io.safca.servers.Sample;
import io.safca.servers.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** More requests than ten connections can serve. Threads cannot help, and the agent should find that out. */
final class Database {
    private static final int WARMUP_SECONDS = 8;
    private static final int OVERLOAD_SECONDS = 20;
    private static final Duration POLL = Duration.ofMillis(250);

    private record Reading(boolean downstream, long borrowed) {}

    private Database() {}

    static Table measure(List<Sample> samples, long seed) throws IOException, InterruptedException {
        var load = new Load(
                "/query",
                List.of(
                        Load.phase(Kind.WARMUP, WARMUP_SECONDS, Load.CALM_RATE),
                        Load.phase(Kind.BURST, OVERLOAD_SECONDS, 260)),
                seed);
        var table = new Table("database", "served/s", "failed", "DOWNSTREAM", "most borrowed", "with no loan");
        for (Setup setup : Setup.of(samples)) {
            try (Server server = setup.start();
                    Jmx jmx = server.jmx()) {
                server.client().clump("/query", 10);
                var playing = CompletableFuture.supplyAsync(
                        () -> load.play(server.client()), task -> new Thread(task, setup + ", load").start());
                List<Reading> readings = setup.agent() ? watch(jmx.pool(server.requestPool())) : List.of();
                Trace trace = playing.join();
                table.row(
                        setup.toString(),
                        String.format(Locale.ROOT, "%.1f", throughput(trace)),
                        Load.failed(trace),
                        share(readings.stream().filter(Reading::downstream).count(), readings),
                        readings.stream()
                                .map(Reading::borrowed)
                                .max(Long::compare)
                                .map(Table::count)
                                .orElse("-"),
                        share(
                                readings.stream()
                                        .filter(reading -> reading.borrowed() == 0)
                                        .count(),
                                readings));
            }
        }
        return table;
    }

    /** Reads the pool throughout the overload. */
    private static List<Reading> watch(Bean pool) throws IOException, InterruptedException {
        Thread.sleep(WARMUP_SECONDS * 1000L);
        var readings = new ArrayList<Reading>();
        while (POLL.multipliedBy(readings.size()).toSeconds() < OVERLOAD_SECONDS) {
            readings.add(new Reading(pool.get("Verdict").equals("DOWNSTREAM"), pool.count("BorrowedThreads")));
            Thread.sleep(POLL.toMillis());
        }
        return readings;
    }

    private static String share(long count, List<Reading> readings) {
        return Table.percent(100.0 * count / readings.size());
    }

    private static double throughput(Trace trace) {
        long from = trace.schedule().startOf(1).toNanos();
        long to = trace.schedule().length().toNanos();
        return trace.requests().stream()
                        .filter(request -> request.outcome() == Outcome.SERVED)
                        .filter(request -> from <= request.answeredNanos() && request.answeredNanos() < to)
                        .count()
                / (double) OVERLOAD_SECONDS;
    }
}
