package io.safca.console.fleet.serve;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayDeque;
import java.util.Deque;

/** A fleet's latest news, in the form of an agent's events. */
public final class FleetEvents {
    private static final int KEPT = 1000;

    private final Deque<JsonObject> latest = new ArrayDeque<>();
    private long sequence;

    public synchronized void add(String news) {
        JsonObject event = new JsonObject();
        event.addProperty("sequence", ++sequence);
        event.addProperty("time", System.currentTimeMillis());
        event.addProperty("pool", "*");
        event.addProperty("who", "fleet");
        event.addProperty("subject", "nodes");
        event.addProperty("from", "");
        event.addProperty("to", "");
        event.addProperty("reason", news);
        if (latest.size() == KEPT) {
            latest.removeFirst();
        }
        latest.addLast(event);
    }

    synchronized long lastSequence() {
        return sequence;
    }

    synchronized JsonArray since(long seen) {
        JsonArray later = new JsonArray();
        latest.stream()
                .filter(event -> event.get("sequence").getAsLong() > seen)
                .forEach(later::add);
        return later;
    }
}
