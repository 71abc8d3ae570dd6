package io.safca.console.record;

import static io.safca.protocol.definition.Measure.ARRIVAL_RATE;
import static io.safca.protocol.definition.Measure.BORROWED_THREADS;
import static io.safca.protocol.definition.Measure.BUSY_THREADS;
import static io.safca.protocol.definition.Measure.COMPLETED;
import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.REJECTED;
import static io.safca.protocol.definition.Measure.RESPONSE_MEAN_MILLIS;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.RUN_DEVIATION_MILLIS;
import static io.safca.protocol.definition.Measure.RUN_MEAN_MILLIS;
import static io.safca.protocol.definition.Measure.SUBMITTED;
import static io.safca.protocol.definition.Measure.THREADS;
import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURE;
import static io.safca.protocol.mbean.PoolAttribute.CEILING;
import static io.safca.protocol.mbean.PoolAttribute.KIND;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;
import static io.safca.protocol.mbean.PoolAttribute.QUEUE_CAPACITY;
import static io.safca.protocol.mbean.PoolAttribute.SIZE;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import com.google.gson.JsonObject;
import io.safca.protocol.mbean.MBeanAttribute;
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
    /** What a recording keeps of a pool besides its name: all that {@link #of} reads. */
    static final List<MBeanAttribute> ATTRIBUTES = List.of(
            KIND,
            ARCHITECTURE,
            VERDICT,
            PINNED,
            SIZE,
            CEILING,
            QUEUE_CAPACITY,
            SUBMITTED,
            COMPLETED,
            REJECTED,
            THREADS,
            BUSY_THREADS,
            BORROWED_THREADS,
            QUEUE_LENGTH,
            ARRIVAL_RATE,
            RUN_MEAN_MILLIS,
            RUN_DEVIATION_MILLIS,
            RESPONSE_MEAN_MILLIS,
            RESPONSE_P99_MILLIS);

    public static RecordedSample of(long time, JsonObject json) {
        JsonFields pool = new JsonFields(json);
        // A day's recording repeats the same few words a million times.
        return new RecordedSample(
                time,
                pool.text(KIND.key()).intern(),
                pool.text(ARCHITECTURE.key()).intern(),
                pool.text(VERDICT.key()).intern(),
                pool.flag(PINNED.key()),
                pool.count(SIZE.key()),
                pool.count(CEILING.key()),
                pool.count(QUEUE_CAPACITY.key()),
                pool.whole(SUBMITTED.key()),
                pool.whole(COMPLETED.key()),
                pool.whole(REJECTED.key()),
                pool.count(THREADS.key()),
                pool.count(BUSY_THREADS.key()),
                pool.count(BORROWED_THREADS.key()),
                pool.count(QUEUE_LENGTH.key()),
                pool.measure(ARRIVAL_RATE.key()),
                pool.measure(RUN_MEAN_MILLIS.key()),
                pool.measure(RUN_DEVIATION_MILLIS.key()),
                pool.measure(RESPONSE_MEAN_MILLIS.key()),
                pool.measure(RESPONSE_P99_MILLIS.key()));
    }
}
