package io.safca.console.fleet.cluster;

import static io.safca.protocol.definition.Measure.RESPONSE_MAX_MILLIS;
import static io.safca.protocol.definition.Measure.RESPONSE_MEAN_MILLIS;
import static io.safca.protocol.definition.Measure.RESPONSE_P50_MILLIS;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.RUN_DEVIATION_MILLIS;
import static io.safca.protocol.definition.Measure.RUN_MAX_MILLIS;
import static io.safca.protocol.definition.Measure.RUN_MEAN_MILLIS;
import static io.safca.protocol.definition.Measure.RUN_P50_MILLIS;
import static io.safca.protocol.definition.Measure.RUN_P99_MILLIS;
import static io.safca.protocol.definition.Measure.WAIT_MAX_MILLIS;
import static io.safca.protocol.definition.Measure.WAIT_MEAN_MILLIS;
import static io.safca.protocol.definition.Measure.WAIT_P50_MILLIS;
import static io.safca.protocol.definition.Measure.WAIT_P99_MILLIS;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import io.safca.protocol.definition.Measure;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.HdrHistogram.Histogram;

/** The measurements of one pool or one JVM, in a form that merges exactly: numbers that add up, and histograms. */
final class MergeableFigures {
    private static final List<String> LATENCIES = List.of("wait", "run", "response");

    /** Where a snapshot has a number, and what the MBeans call it. */
    private record Sum(String group, String field, Measure attribute, boolean whole) {}

    private static final List<Sum> SUMS = List.of(
            new Sum("counts", "submitted", Measure.SUBMITTED, true),
            new Sum("counts", "completed", Measure.COMPLETED, true),
            new Sum("counts", "rejected", Measure.REJECTED, true),
            new Sum("counts", "threadsCreated", Measure.THREADS_CREATED, true),
            new Sum("gauges", "queueLength", Measure.QUEUE_LENGTH, true),
            new Sum("gauges", "threads", Measure.THREADS, true),
            new Sum("gauges", "busy", Measure.BUSY_THREADS, true),
            new Sum("gauges", "borrowed", Measure.BORROWED_THREADS, true),
            new Sum("gauges", "stuck", Measure.STUCK_THREADS, true),
            new Sum("gauges", "arrivalRate", Measure.ARRIVAL_RATE, false),
            new Sum("gauges", "throughput", Measure.THROUGHPUT, false));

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
        Histogram wait = histogram(parts, "wait");
        Histogram run = histogram(parts, "run");
        Histogram response = histogram(parts, "response");
        describe(wait, merged, WAIT_MEAN_MILLIS, WAIT_P50_MILLIS, WAIT_P99_MILLIS, WAIT_MAX_MILLIS);
        describe(run, merged, RUN_MEAN_MILLIS, RUN_P50_MILLIS, RUN_P99_MILLIS, RUN_MAX_MILLIS);
        merged.addProperty(RUN_DEVIATION_MILLIS.key(), run.getStdDeviation() / 1000);
        describe(response, merged, RESPONSE_MEAN_MILLIS, RESPONSE_P50_MILLIS, RESPONSE_P99_MILLIS, RESPONSE_MAX_MILLIS);
        return merged;
    }

    /** The sums and the one time that a table shows, at a fraction of the cost. */
    static JsonObject brief(Collection<MergeableFigures> parts) {
        JsonObject brief = sums(parts);
        brief.addProperty(
                RESPONSE_P99_MILLIS.key(), histogram(parts, "response").getValueAtPercentile(99) / 1000.0);
        return brief;
    }

    private static JsonObject sums(Collection<MergeableFigures> parts) {
        double[] totals = new double[SUMS.size()];
        parts.forEach(part -> Arrays.setAll(totals, i -> totals[i] + part.numbers[i]));
        JsonObject merged = new JsonObject();
        for (int i = 0; i < totals.length; i++) {
            Sum sum = SUMS.get(i);
            if (sum.whole) {
                merged.addProperty(sum.attribute.key(), (long) totals[i]);
            } else {
                merged.addProperty(sum.attribute.key(), totals[i]);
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

    private static void describe(
            Histogram micros, JsonObject into, Measure mean, Measure p50, Measure p99, Measure max) {
        into.addProperty(mean.key(), micros.getMean() / 1000);
        into.addProperty(p50.key(), micros.getValueAtPercentile(50) / 1000.0);
        into.addProperty(p99.key(), micros.getValueAtPercentile(99) / 1000.0);
        into.addProperty(max.key(), micros.getMaxValue() / 1000.0);
    }
}
