package io.safca.console.fleet.cluster;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.HdrHistogram.Histogram;

/** The measurements of one pool or one JVM, in a form that merges exactly: numbers that add up, and histograms. */
final class MergeableFigures {
    private static final List<String> LATENCIES = List.of("wait", "run", "response");

    /** Where a snapshot has a number, and what the MBeans call it. */
    private record Sum(String group, String field, String attribute, boolean whole) {}

    private static final List<Sum> SUMS = List.of(
            new Sum("counts", "submitted", "submitted", true),
            new Sum("counts", "completed", "completed", true),
            new Sum("counts", "rejected", "rejected", true),
            new Sum("counts", "threadsCreated", "threadsCreated", true),
            new Sum("gauges", "queueLength", "queueLength", true),
            new Sum("gauges", "threads", "threads", true),
            new Sum("gauges", "busy", "busyThreads", true),
            new Sum("gauges", "borrowed", "borrowedThreads", true),
            new Sum("gauges", "stuck", "stuckThreads", true),
            new Sum("gauges", "arrivalRate", "arrivalRate", false),
            new Sum("gauges", "throughput", "throughput", false));

    /** In the order of {@link #SUMS}. */
    private final double[] numbers;

    /** In the order of {@link #LATENCIES}. */
    private final List<SparseHistogram> times;

    MergeableFigures(AnswerFields figures) {
        numbers = SUMS.stream()
                .mapToDouble(sum -> figures.object(sum.group).number(sum.field).doubleValue())
                .toArray();
        AnswerFields recent = figures.object("times");
        times = LATENCIES.stream()
                .map(latency -> recent.json().has(latency)
                        ? SparseHistogram.decode(recent.text(latency))
                        : SparseHistogram.NONE)
                .toList();
    }

    /** Every measurement of an MBean, as if the parts were one pool. No time is ever averaged across them. */
    static JsonObject merge(Collection<MergeableFigures> parts) {
        JsonObject merged = sums(parts);
        LATENCIES.forEach(latency -> describe(latency, histogram(parts, latency), merged));
        return merged;
    }

    /** The sums and the one time that a table shows, at a fraction of the cost. */
    static JsonObject brief(Collection<MergeableFigures> parts) {
        JsonObject brief = sums(parts);
        brief.addProperty("responseP99Millis", histogram(parts, "response").getValueAtPercentile(99) / 1000.0);
        return brief;
    }

    private static JsonObject sums(Collection<MergeableFigures> parts) {
        double[] totals = new double[SUMS.size()];
        parts.forEach(part -> Arrays.setAll(totals, i -> totals[i] + part.numbers[i]));
        JsonObject merged = new JsonObject();
        for (int i = 0; i < totals.length; i++) {
            Sum sum = SUMS.get(i);
            if (sum.whole) {
                merged.addProperty(sum.attribute, (long) totals[i]);
            } else {
                merged.addProperty(sum.attribute, totals[i]);
            }
        }
        return merged;
    }

    private static Histogram histogram(Collection<MergeableFigures> parts, String latency) {
        int which = LATENCIES.indexOf(latency);
        return SparseHistogram.merge(
                parts.stream().map(part -> part.times.get(which)).toList());
    }

    /** Takes the values away and leaves the keys, since a figure that is not known is not zero. */
    static void blank(JsonObject figures) {
        figures.asMap().replaceAll((key, zero) -> JsonNull.INSTANCE);
    }

    private static void describe(String latency, Histogram micros, JsonObject into) {
        into.addProperty(latency + "MeanMillis", micros.getMean() / 1000);
        into.addProperty(latency + "P50Millis", micros.getValueAtPercentile(50) / 1000.0);
        into.addProperty(latency + "P99Millis", micros.getValueAtPercentile(99) / 1000.0);
        into.addProperty(latency + "MaxMillis", micros.getMaxValue() / 1000.0);
        if (latency.equals("run")) {
            into.addProperty("runDeviationMillis", micros.getStdDeviation() / 1000);
        }
    }
}
