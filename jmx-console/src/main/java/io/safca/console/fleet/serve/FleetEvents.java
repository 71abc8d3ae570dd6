package io.safca.console.fleet.serve;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.NodeChanges;
import io.safca.protocol.mbean.ManagerMXBean.EventData;
import java.util.ArrayDeque;
import java.util.Deque;

/** A fleet's latest news, in the form of an agent's events. */
public final class FleetEvents {
    private static final int KEPT = 1000;

    private final Deque<EventData> latest = new ArrayDeque<>();
    private final NodeChanges changes = new NodeChanges();
    private long sequence;

    public synchronized void add(String news) {
        add("*", "fleet", "nodes", "", "", news);
    }

    /** Adds what has changed on the nodes, each under its node's name. */
    synchronized void follow(Cluster cluster) {
        for (NodeChanges.Change change : changes.in(cluster)) {
            add(change.pool(), change.node(), change.subject(), change.from(), change.to(), "seen at a refresh");
        }
    }

    private void add(String pool, String who, String subject, String from, String to, String reason) {
        EventData event = new EventData(++sequence, System.currentTimeMillis(), pool, who, subject, from, to, reason);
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
