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
import static io.safca.protocol.mbean.PoolAttribute.CAUSE;
import static io.safca.protocol.mbean.PoolAttribute.MANAGED;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;
import static io.safca.protocol.mbean.PoolAttribute.PIN_SECONDS_LEFT;
import static io.safca.protocol.mbean.PoolAttribute.POLICY;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.fleet.cluster.MergedPool;
import io.safca.console.fleet.cluster.VerdictOrder;
import io.safca.protocol.mbean.MBeanAttribute;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.Severity;
import io.safca.protocol.state.Verdict;
import java.util.List;

/**
 * One pool in one sample. A figure that is not known is NaN.
 *
 * @param rejectionRate tasks a second since the sample before
 */
public record PoolRow(JsonObject attributes, double rejectionRate) {
    /** Of a single sample. */
    public PoolRow(JsonObject attributes) {
        this(attributes, Double.NaN);
    }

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

    /** That of the tasks that ended before a stall says nothing of those that wait now. */
    public double p99() {
        return stalled() ? Double.NaN : figure(RESPONSE_P99_MILLIS);
    }

    /** Whether nothing finishes, though something should. Where tasks take seconds, a second without one is no sign of that. */
    public boolean stalled() {
        return throughput() == 0
                && (verdict().equals(Verdict.FAULTY.name())
                        || (queueLength() > 0 && figure(RESPONSE_P99_MILLIS) < 1000));
    }

    /** See {@link Severity}, which has no rate of rejections to go by. */
    int harm() {
        if (VerdictOrder.rank(verdict()) < 0) {
            return 0;
        }
        double throughput = rejectionRate > 0 ? 0 : throughput();
        Gauges gauges = new Gauges((int) queueLength(), (int) threads(), 0, 0, 0, arrivalRate(), throughput);
        return Severity.of(Verdict.valueOf(verdict()), () -> gauges).harm();
    }

    /** Empty unless it has an open incident. */
    public String cause() {
        return attributes.has(CAUSE.key()) ? text(CAUSE) : "";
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
