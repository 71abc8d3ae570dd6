package io.safca.console.top.sample;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.fleet.cluster.MergedPool;
import java.util.List;

/**
 * One pool in one sample. A figure that is not known is NaN.
 *
 * @param rejectionRate tasks a second since the sample before
 */
public record PoolRow(JsonObject attributes, double rejectionRate) {
    public String name() {
        return text("name");
    }

    public String verdict() {
        return text("verdict");
    }

    public String architecture() {
        return text("architecture");
    }

    public List<String> architectures() {
        return attributes.getAsJsonArray("architectures").asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    boolean pinned() {
        return attributes.get("pinned").getAsBoolean();
    }

    /** One word, so that a script can split a line at its spaces. */
    public String setBy() {
        if (MergedPool.isSetInSeveralWays(attributes)) {
            return MergedPool.MIXED;
        }
        if (pinned()) {
            long left = attributes.get("pinSecondsLeft").getAsLong();
            return left == 0 ? "pin" : "pin:" + left + "s";
        }
        return attributes.get("managed").getAsBoolean() ? text("policy") : "(watched)";
    }

    /** Those whose counts are in this pool's; empty but in a fleet. */
    List<String> nodes() {
        return MergedPool.nodes(attributes);
    }

    public double arrivalRate() {
        return figure("arrivalRate");
    }

    public double throughput() {
        return figure("throughput");
    }

    double rejected() {
        return figure("rejected");
    }

    public double queueLength() {
        return figure("queueLength");
    }

    public double p99() {
        return figure("responseP99Millis");
    }

    public double threads() {
        return figure("threads");
    }

    public double borrowedThreads() {
        return figure("borrowedThreads");
    }

    public double stuckThreads() {
        return figure("stuckThreads");
    }

    private String text(String key) {
        return attributes.get(key).getAsString();
    }

    private double figure(String key) {
        JsonElement value = attributes.get(key);
        return value == null || value.isJsonNull() ? Double.NaN : value.getAsDouble();
    }
}
