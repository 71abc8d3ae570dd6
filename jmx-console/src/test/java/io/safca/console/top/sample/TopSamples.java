package io.safca.console.top.sample;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.time.Instant;
import java.util.List;

/** Samples as an agent would give them. */
public final class TopSamples {
    private TopSamples() {}

    public static TopSample at(int second, JsonObject... pools) {
        return new TopSample(
                Instant.ofEpochSecond(second), "manage", List.of(pools), pools.length == 0 ? "none yet" : "");
    }

    /** A healthy pool, but for the attributes in the JSON. */
    public static JsonObject pool(String name, String differences) {
        JsonObject pool = JsonParser.parseString("""
                {verdict: HEALTHY, architecture: HSHA, architectures: [HSHA, DTC, ELASTIC], policy: auto, managed: true,
                 pinned: false, pinSecondsLeft: 0, arrivalRate: 50, throughput: 49.5, rejected: 0, queueLength: 3,
                 responseP99Millis: 117.8, threads: 20, borrowedThreads: 4, stuckThreads: 0}
                """).getAsJsonObject();
        pool.addProperty("name", name);
        JsonParser.parseString("{" + differences + "}")
                .getAsJsonObject()
                .asMap()
                .forEach(pool::add);
        return pool;
    }
}
