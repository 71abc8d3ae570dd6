package io.safca.console.record;

import com.google.gson.JsonObject;
import java.util.List;

/** One pool at one time, in milliseconds since the epoch. The rest are the Pool attributes of the same names. */
public record RecordedSample(
        long time,
        String kind,
        String architecture,
        String verdict,
        boolean pinned,
        int size,
        int ceiling,
        int queueCapacity,
        long submitted,
        long completed,
        long rejected,
        int threads,
        int busyThreads,
        int borrowedThreads,
        int queueLength,
        double arrivalRate,
        double runMeanMillis,
        double runDeviationMillis,
        double responseMeanMillis,
        double responseP99Millis) {
    /** What a recording keeps of a pool: all that {@link #of} reads. */
    static final List<String> KEYS = List.of(
            "name",
            "kind",
            "architecture",
            "verdict",
            "pinned",
            "size",
            "ceiling",
            "queueCapacity",
            "submitted",
            "completed",
            "rejected",
            "threads",
            "busyThreads",
            "borrowedThreads",
            "queueLength",
            "arrivalRate",
            "runMeanMillis",
            "runDeviationMillis",
            "responseMeanMillis",
            "responseP99Millis");

    public static RecordedSample of(long time, JsonObject json) {
        JsonFields pool = new JsonFields(json);
        // A day's recording repeats the same few words a million times.
        return new RecordedSample(
                time,
                pool.text("kind").intern(),
                pool.text("architecture").intern(),
                pool.text("verdict").intern(),
                pool.flag("pinned"),
                pool.count("size"),
                pool.count("ceiling"),
                pool.count("queueCapacity"),
                pool.whole("submitted"),
                pool.whole("completed"),
                pool.whole("rejected"),
                pool.count("threads"),
                pool.count("busyThreads"),
                pool.count("borrowedThreads"),
                pool.count("queueLength"),
                pool.measure("arrivalRate"),
                pool.measure("runMeanMillis"),
                pool.measure("runDeviationMillis"),
                pool.measure("responseMeanMillis"),
                pool.measure("responseP99Millis"));
    }
}
