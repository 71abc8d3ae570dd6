package io.safca.console.top.sample;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.MergedPool;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * The pools at one moment, by the console's clock.
 *
 * @param pools as {@link RemoteAgent#pools} gives them
 * @param whyNoPools empty if there are some
 * @param places a fleet's, as {@link Cluster#places} gives them; empty for an agent
 * @param news of a fleet's nodes, since the sample before
 */
public record TopSample(
        Instant time,
        String mode,
        List<JsonObject> pools,
        String whyNoPools,
        List<JsonObject> places,
        List<String> news) {
    TopSample(Instant time, String mode, List<JsonObject> pools, String whyNoPools) {
        this(time, mode, pools, whyNoPools, List.of(), List.of());
    }

    public static TopSample of(Cluster cluster, List<String> news) {
        String mode = cluster.mode();
        List<JsonObject> pools = cluster.pools();
        return new TopSample(
                now(), mode, pools, pools.isEmpty() ? RemoteAgent.whyNoPools(mode) : "", cluster.places(), news);
    }

    public static TopSample take(RemoteAgent agent) {
        List<JsonObject> pools = agent.pools();
        Instant time = now();
        return new TopSample(time, agent.mode(), pools, pools.isEmpty() ? agent.whyNoPools() : "");
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }

    public boolean isOfFleet() {
        return !places.isEmpty();
    }

    public List<NodeRow> nodes() {
        return places.stream().map(NodeRow::new).filter(NodeRow::isNode).toList();
    }

    /** The pools of a fleet that is served know them too. */
    public List<String> missingNodes() {
        return pools.isEmpty()
                ? nodes().stream().filter(NodeRow::missing).map(NodeRow::name).toList()
                : MergedPool.missingNodes(pools.get(0));
    }

    public JsonObject json() {
        JsonArray array = new JsonArray();
        pools.forEach(array::add);
        JsonObject json = new JsonObject();
        json.addProperty("time", time.toString());
        json.addProperty("mode", mode);
        json.add("pools", array);
        if (isOfFleet()) {
            JsonArray nodes = new JsonArray();
            nodes().forEach(node -> nodes.add(node.summary()));
            json.add("nodes", nodes);
            JsonArray lines = new JsonArray();
            news.forEach(lines::add);
            json.add("news", lines);
        }
        return json;
    }
}
