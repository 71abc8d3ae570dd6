package io.safca.console.record;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.text.Failure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Copies an agent's pools and new events to a recording, at a fixed rate. */
public final class PoolRecorder {
    /** An incident is when a JVM pauses, so one missed answer does not end the recording. */
    private static final int TRIES = 3;

    private final RemoteAgent agent;

    /** Times are the start's plus the steady clock's, so that they rise whatever is done to the system's. */
    private final long started = System.currentTimeMillis();

    private final long origin = System.nanoTime();
    private long sequence;
    private @Nullable JsonObject last;
    private long latest;
    private int failures;

    public PoolRecorder(RemoteAgent agent) {
        this.agent = agent;
        newEvents().forEach(this::pass);
    }

    public long started() {
        return started;
    }

    /** Samples at the start, at each interval and at the end. With no length, only a {@link Failure} ends it. */
    public void run(RecordingWriter writer, Duration interval, @Nullable Duration length) {
        long step = interval.toMillis();
        long first = elapsed();
        long end = length == null ? Long.MAX_VALUE : first + length.toMillis();
        sample(writer);
        for (long now = elapsed(); now < end || failures > 0; now = elapsed()) {
            long due = Math.min(end, now + step - (now - first) % step);
            while (elapsed() < due) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(due - elapsed()));
            }
            sample(writer);
        }
    }

    private void sample(RecordingWriter writer) {
        List<JsonObject> pools;
        List<JsonObject> events;
        try {
            events = newEvents();
            pools = agent.pools();
        } catch (Failure e) {
            if (++failures == TRIES) {
                throw e;
            }
            return;
        }
        failures = 0;
        latest = Math.max(latest + 1, started + elapsed());
        events.forEach(writer::event);
        events.forEach(this::pass);
        writer.sample(latest, pools);
    }

    /** It asks for the last one again: a JVM that has restarted at the same address has no such event, and counts from 1. */
    private List<JsonObject> newEvents() {
        List<JsonObject> events = eventsSince(Math.max(0, sequence - 1));
        if (sequence == 0 || (!events.isEmpty() && events.get(0).get("sequence").getAsLong() > sequence)) {
            return events;
        }
        if (!events.isEmpty() && events.get(0).equals(last)) {
            return events.subList(1, events.size());
        }
        sequence = 0;
        return eventsSince(0);
    }

    private List<JsonObject> eventsSince(long after) {
        return agent.manage(manager -> manager.eventsSince(after)).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private void pass(JsonObject event) {
        sequence = event.get("sequence").getAsLong();
        last = event;
    }

    private long elapsed() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - origin);
    }
}
