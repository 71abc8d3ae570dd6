package io.safca.protocol.definition;

import io.safca.protocol.Text;
import io.safca.protocol.mbean.MBeanAttribute;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What is measured of every pool, by its name in expressions, filters and MBeans. */
public enum Measure implements MBeanAttribute {
    SUBMITTED,
    COMPLETED,
    REJECTED,
    THREADS_CREATED,
    QUEUE_LENGTH,
    THREADS,
    BUSY_THREADS,
    BORROWED_THREADS,
    STUCK_THREADS,
    ARRIVAL_RATE,
    THROUGHPUT,
    WAIT_MEAN_MILLIS,
    WAIT_P50_MILLIS,
    WAIT_P99_MILLIS,
    WAIT_MAX_MILLIS,
    RUN_MEAN_MILLIS,
    RUN_DEVIATION_MILLIS,
    RUN_P50_MILLIS,
    RUN_P99_MILLIS,
    RUN_MAX_MILLIS,
    RESPONSE_MEAN_MILLIS,
    RESPONSE_P50_MILLIS,
    RESPONSE_P99_MILLIS,
    RESPONSE_MAX_MILLIS;

    /** In the order above. */
    public static final Map<String, Measure> BY_NAME = byName();

    private final String key = Text.camelCase(this);

    @Override
    public String key() {
        return key;
    }

    private static Map<String, Measure> byName() {
        Map<String, Measure> all = new LinkedHashMap<>();
        for (Measure measure : values()) {
            all.put(measure.key, measure);
        }
        return Collections.unmodifiableMap(all);
    }

    /** Whether it is read off a histogram, and so cannot be added or averaged. */
    public boolean isLatency() {
        return compareTo(WAIT_MEAN_MILLIS) >= 0;
    }
}
