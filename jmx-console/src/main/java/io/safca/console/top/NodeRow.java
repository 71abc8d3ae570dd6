package io.safca.console.top;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;

/** The cluster, a zone or a node, in one sample. A figure that is not known is NaN. */
record NodeRow(JsonObject summary) {
    String name() {
        return text("name");
    }

    String zone() {
        return text("zone");
    }

    String problem() {
        return text("problem");
    }

    boolean isNode() {
        return text("level").equals("NODE");
    }

    boolean isZone() {
        return text("level").equals("ZONE");
    }

    boolean missing() {
        return text("state").equals("MISSING");
    }

    /** The worst of its pools'. */
    String verdict() {
        return missing() ? "MISSING" : text("verdict");
    }

    double figure(String key) {
        JsonElement value = summary.get(key);
        return value.isJsonNull() ? Double.NaN : value.getAsDouble();
    }

    private String text(String key) {
        JsonElement value = summary.get(key);
        return value.isJsonNull() ? "" : value.getAsString();
    }
}
