package io.safca.console.top;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.connection.RemoteAgent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * The pools at one moment, by the console's clock.
 *
 * @param pools as {@link RemoteAgent#pools} gives them
 * @param whyNoPools empty if there are some
 */
public record Sample(Instant time, String mode, List<JsonObject> pools, String whyNoPools) {
    public static Sample take(RemoteAgent agent) {
        List<JsonObject> pools = agent.pools();
        Instant time = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return new Sample(time, agent.mode(), pools, pools.isEmpty() ? agent.whyNoPools() : "");
    }

    public JsonObject json() {
        JsonArray array = new JsonArray();
        pools.forEach(array::add);
        JsonObject json = new JsonObject();
        json.addProperty("time", time.toString());
        json.addProperty("mode", mode);
        json.add("pools", array);
        return json;
    }
}
