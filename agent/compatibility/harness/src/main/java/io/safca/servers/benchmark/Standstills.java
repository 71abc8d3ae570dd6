package io.safca.servers.benchmark;

import io.safca.demo.experiment.Table;
import io.safca.demo.load.Phase.Kind;
import io.safca.servers.Sample;
import io.safca.servers.Server;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** How long a request takes when every thread of a pool waits for ever. */
final class Standstills {
    private static final int PATIENCE_SECONDS = 10;

    private Standstills() {}

    /** Every request thread waits for a lock. After attaching, the time counts from the start of the command. */
    static Table hang(List<Sample> samples, long seed) throws IOException, InterruptedException {
        var warmup = new Load("/wait", List.of(Load.phase(Kind.WARMUP, 5, Load.CALM_RATE)), seed);
        var table = new Table("hang", "health check");
        for (Setup setup : Setup.of(samples)) {
            try (Server server = setup.start(Sample.NO_RESERVE)) {
                warmup.play(server.client());
                server.block(Sample.THREADS);
                table.row(setup.toString(), time(server, "/health").join());
                if (!setup.agent()) {
                    CompletableFuture<String> health = time(server, "/health");
                    server.safca("attach");
                    table.row(setup.sample() + ", attached", health.join());
                }
            }
        }
        return table;
    }

    /** The first tasks of Spring's {@code @Async} pool wait for children that queue behind them. */
    static Table nested() throws IOException, InterruptedException {
        var table = new Table("nested", "all parents complete");
        for (Setup setup : Setup.of(List.of(Sample.SPRING_BOOT))) {
            try (Server server = setup.start()) {
                table.row(setup.toString(), time(server, "/nested").join());
            }
        }
        return table;
    }

    private static CompletableFuture<String> time(Server server, String path) {
        long start = System.nanoTime();
        return server.client()
                .send(path)
                .thenApply(answer -> Table.millis((System.nanoTime() - start) / 1e6))
                .completeOnTimeout("not in " + PATIENCE_SECONDS + " s", PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
}
