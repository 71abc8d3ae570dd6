package io.safca.console.top.sample;

import static io.safca.protocol.mbean.PoolAttribute.VERDICT;
import static io.safca.protocol.mbean.ProbeAttribute.LEVEL;
import static io.safca.protocol.mbean.ProbeAttribute.PROBLEM;
import static io.safca.protocol.mbean.ProbeAttribute.STATE;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;

/** The cluster, a zone or a node, in one sample. A figure that is not known is NaN. */
public record NodeRow(JsonObject summary) {
    public String name() {
        return text("name");
    }

    public String zone() {
        return text("zone");
    }

    public String problem() {
        return text(PROBLEM.key());
    }

    public boolean isNode() {
        return text(LEVEL.key()).equals("NODE");
    }

    public boolean isZone() {
        return text(LEVEL.key()).equals("ZONE");
    }

    public boolean missing() {
        return text(STATE.key()).equals("MISSING");
    }

    /** The worst of its pools'. */
    public String verdict() {
        return missing() ? "MISSING" : text(VERDICT.key());
    }

    public double figure(String key) {
        JsonElement value = summary.get(key);
        return value.isJsonNull() ? Double.NaN : value.getAsDouble();
    }

    private String text(String key) {
        JsonElement value = summary.get(key);
        return value.isJsonNull() ? "" : value.getAsString();
    }
}
