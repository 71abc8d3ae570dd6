package io.safca.console.top;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.fleet.cluster.MergedPool;
import java.util.List;

/**
 * One pool in one sample. A figure that is not known is NaN.
 *
 * @param rejectionRate tasks a second since the sample before
 */
record PoolRow(JsonObject attributes, double rejectionRate) {
    String name() {
        return text("name");
    }

    String verdict() {
        return text("verdict");
    }

    String architecture() {
        return text("architecture");
    }

    List<String> architectures() {
        return attributes.getAsJsonArray("architectures").asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    boolean pinned() {
        return attributes.get("pinned").getAsBoolean();
    }

    /** One word, so that a script can split a line at its spaces. */
    String setBy() {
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

    double arrivalRate() {
        return figure("arrivalRate");
    }

    double throughput() {
        return figure("throughput");
    }

    double rejected() {
        return figure("rejected");
    }

    double queueLength() {
        return figure("queueLength");
    }

    double p99() {
        return figure("responseP99Millis");
    }

    double threads() {
        return figure("threads");
    }

    double borrowedThreads() {
        return figure("borrowedThreads");
    }

    double stuckThreads() {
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
