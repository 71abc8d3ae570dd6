package io.safca.console.fleet.commit;

import static io.safca.protocol.definition.Measure.COMPLETED;
import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.REJECTED;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.SUBMITTED;

import com.google.gson.JsonObject;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a canary is judged by, of one pool at one moment. The names are the Pool MBean's. */
record PoolHealth(long submitted, long completed, long rejected, int queueLength, double responseP99Millis) {
    /** Less than this is the jitter of a scheduler. */
    private static final double LEAST_RISE_MILLIS = 2;

    static PoolHealth of(JsonObject pool) {
        return new PoolHealth(
                pool.get(SUBMITTED.jmxName()).getAsLong(),
                pool.get(COMPLETED.jmxName()).getAsLong(),
                pool.get(REJECTED.jmxName()).getAsLong(),
                pool.get(QUEUE_LENGTH.jmxName()).getAsInt(),
                pool.get(RESPONSE_P99_MILLIS.jmxName()).getAsDouble());
    }

    /**
     * How this is worse than the time from {@code first} to {@code atChange}; null if it is not. Rejections may be three standard
     * deviations above what the earlier share predicts, so if there were none, one is too many.
     */
    @Nullable
    String worseThan(PoolHealth first, PoolHealth atChange, double tolerance) {
        double p99 = atChange.responseP99Millis;
        if (p99 > 0 && responseP99Millis > Math.max(p99 * (1 + tolerance), p99 + LEAST_RISE_MILLIS)) {
            return String.format(Locale.ROOT, "its p99 rose from %.1f ms to %.1f ms", p99, responseP99Millis);
        }
        double share =
                (double) (atChange.rejected - first.rejected) / Math.max(1, atChange.submitted - first.submitted);
        long offered = submitted - atChange.submitted;
        long refused = rejected - atChange.rejected;
        double expected = share * offered;
        if (refused > expected * (1 + tolerance) + 3 * Math.sqrt(expected)) {
            return String.format(
                    Locale.ROOT, "it rejected %d of %d tasks, against %.1f%% before", refused, offered, 100 * share);
        }
        return null;
    }

    /** A pool in which nothing finishes has no slow task to show for it. */
    boolean stoppedSince(PoolHealth first, PoolHealth atChange) {
        return atChange.completed > first.completed && completed == atChange.completed && queueLength > 0;
    }
}
