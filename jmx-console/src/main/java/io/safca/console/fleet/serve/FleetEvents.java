package io.safca.console.fleet.serve;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.safca.protocol.mbean.ManagerMXBean.EventData;
import java.util.ArrayDeque;
import java.util.Deque;

/** A fleet's latest news, in the form of an agent's events. */
public final class FleetEvents {
    private static final int KEPT = 1000;

    private final Deque<EventData> latest = new ArrayDeque<>();
    private long sequence;

    public synchronized void add(String news) {
        EventData event = new EventData(++sequence, System.currentTimeMillis(), "*", "fleet", "nodes", "", "", news);
        if (latest.size() == KEPT) {
            latest.removeFirst();
        }
        latest.addLast(event);
    }

    synchronized long lastSequence() {
        return sequence;
    }

    synchronized JsonElement since(long seen) {
        return new Gson()
                .toJsonTree(
                        latest.stream().filter(event -> event.sequence() > seen).toList());
    }
}
