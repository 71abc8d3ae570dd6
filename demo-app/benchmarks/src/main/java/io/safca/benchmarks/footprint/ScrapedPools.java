package io.safca.benchmarks.footprint;

import io.safca.benchmarks.jvm.JsonResult;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Opens a number of pools, and times scrapes of its own agent. */
public final class ScrapedPools {
    private static final int ROUNDS = 6;

    record Scrapes(List<Double> millis, long bytes) {}

    private ScrapedPools() {}

    /** Takes the number of pools, and the agent's port. */
    public static void main(String[] args) throws InterruptedException, IOException {
        JsonResult.failOnUncaughtException();
        new LivePools(/* withAgent= */ true).add(Integer.parseInt(args[0]));
        List<Double> millis = new ArrayList<>();
        long bytes = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            try (InputStream scrape = URI.create("http://127.0.0.1:" + args[1] + "/metrics")
                    .toURL()
                    .openStream()) {
                bytes = scrape.transferTo(OutputStream.nullOutputStream());
            }
            millis.add((System.nanoTime() - start) / 1e6);
        }
        JsonResult.give(new Scrapes(millis, bytes));
    }
}
