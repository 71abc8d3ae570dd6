package io.safca.console.top.sample;

import static io.safca.protocol.definition.Measure.ARRIVAL_RATE;
import static io.safca.protocol.definition.Measure.BORROWED_THREADS;
import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.REJECTED;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.STUCK_THREADS;
import static io.safca.protocol.definition.Measure.THREADS;
import static io.safca.protocol.definition.Measure.THROUGHPUT;
import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURE;
import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURES;
import static io.safca.protocol.mbean.PoolAttribute.MANAGED;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;
import static io.safca.protocol.mbean.PoolAttribute.PIN_SECONDS_LEFT;
import static io.safca.protocol.mbean.PoolAttribute.POLICY;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.fleet.cluster.MergedPool;
import io.safca.protocol.mbean.MBeanAttribute;
import java.util.List;

/**
 * One pool in one sample. A figure that is not known is NaN.
 *
 * @param rejectionRate tasks a second since the sample before
 */
public record PoolRow(JsonObject attributes, double rejectionRate) {
    public String name() {
        return attributes.get("name").getAsString();
    }

    public String verdict() {
        return text(VERDICT);
    }

    public String architecture() {
        return text(ARCHITECTURE);
    }

    public List<String> architectures() {
        return attributes.getAsJsonArray(ARCHITECTURES.key()).asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    boolean pinned() {
        return attributes.get(PINNED.key()).getAsBoolean();
    }

    /** One word, so that a script can split a line at its spaces. */
    public String setBy() {
        if (MergedPool.isSetInSeveralWays(attributes)) {
            return MergedPool.MIXED;
        }
        if (pinned()) {
            long left = attributes.get(PIN_SECONDS_LEFT.key()).getAsLong();
            return left == 0 ? "pin" : "pin:" + left + "s";
        }
        return attributes.get(MANAGED.key()).getAsBoolean() ? text(POLICY) : "(watched)";
    }

    /** Those whose counts are in this pool's; empty but in a fleet. */
    List<String> nodes() {
        return MergedPool.nodes(attributes);
    }

    public double arrivalRate() {
        return figure(ARRIVAL_RATE);
    }

    public double throughput() {
        return figure(THROUGHPUT);
    }

    double rejected() {
        return figure(REJECTED);
    }

    public double queueLength() {
        return figure(QUEUE_LENGTH);
    }

    public double p99() {
        return figure(RESPONSE_P99_MILLIS);
    }

    public double threads() {
        return figure(THREADS);
    }

    public double borrowedThreads() {
        return figure(BORROWED_THREADS);
    }

    public double stuckThreads() {
        return figure(STUCK_THREADS);
    }

    private String text(MBeanAttribute attribute) {
        return attributes.get(attribute.key()).getAsString();
    }

    private double figure(MBeanAttribute attribute) {
        JsonElement value = attributes.get(attribute.key());
        return value == null || value.isJsonNull() ? Double.NaN : value.getAsDouble();
    }
}
