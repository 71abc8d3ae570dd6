package io.safca.startup;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.Spelling;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.script.Glob;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.thread.Ticker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reports each glob of {@code include} and {@code exclude} that has matched no pool, once. Pools come late, so it waits until no
 * new one has come for a while, or until one has a backlog, and it takes the report back if a match does come.
 */
final class UnmatchedGlobs {
    private static final long QUIET = 3 * Nanos.SECOND;
    private static final long LOOK_EVERY = 250 * Nanos.MILLI;
    private static final int MOST_NAMES_SHOWN = 10;

    private final Reconfigurer reconfigurer;
    private final EventLog events;
    private final Ticker ticker = new Ticker(this::tick);

    /** Guarded by this. */
    private final Map<Entry, State> entries = new HashMap<>();

    private long lastPoolAt;

    private record Entry(String option, Glob glob) {}

    private enum State {
        WAITING,
        REPORTED,
        MATCHED
    }

    UnmatchedGlobs(Reconfigurer reconfigurer, EventLog events) {
        this.reconfigurer = reconfigurer;
        this.events = events;
    }

    /** After a change to the configuration. */
    synchronized void follow() {
        Configuration configured = reconfigurer.configured();
        List<Entry> present = new ArrayList<>();
        for (Glob glob : configured.include()) {
            present.add(new Entry("include", glob));
        }
        for (Glob glob : configured.exclude()) {
            present.add(new Entry("exclude", glob));
        }
        if (!present.isEmpty() || !entries.isEmpty()) {
            entries.keySet().retainAll(present);
            present.forEach(entry -> entries.putIfAbsent(entry, State.WAITING));
            reconfigurer.pools().forEach(this::named);
        }
    }

    synchronized void named(Pool pool) {
        lastPoolAt = Nanos.now();
        for (Map.Entry<Entry, State> each : entries.entrySet()) {
            Entry entry = each.getKey();
            if (entry.glob.coversPoolOrThreads(pool.name()) && each.setValue(State.MATCHED) == State.REPORTED) {
                events.report(
                        Event.AGENT, Author.AGENT, Event.ADVICE, "", describe(entry) + " now matches " + pool.name());
            }
        }
        if (entries.containsValue(State.WAITING)) {
            ticker.start();
        }
    }

    private synchronized long tick() {
        List<Pool> pools = reconfigurer.pools();
        boolean settled = Nanos.now() - lastPoolAt >= QUIET
                || pools.stream()
                        .anyMatch(pool -> pool.lifecycle().loan() > 0
                                || pool.meter().quickBacklog() > pool.shape().size());
        if (!settled && entries.containsValue(State.WAITING)) {
            return LOOK_EVERY;
        }
        List<String> names =
                pools.stream().map(pool -> pool.name().toString()).sorted().toList();
        for (Map.Entry<Entry, State> each : entries.entrySet()) {
            if (each.getValue() == State.WAITING) {
                each.setValue(State.REPORTED);
                events.warn(
                        Event.AGENT,
                        Author.AGENT,
                        Event.ADVICE,
                        "",
                        "",
                        describe(each.getKey())
                                + " has matched no pool and no thread so far; the pools are "
                                + (names.isEmpty()
                                        ? "none"
                                        : String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES_SHOWN))))
                                + (names.size() > MOST_NAMES_SHOWN ? " and more" : "")
                                + Spelling.hint(each.getKey().glob.text(), names));
            }
        }
        return Nanos.NEVER;
    }

    private static String describe(Entry entry) {
        return entry.option + "=" + entry.glob.text();
    }
}
