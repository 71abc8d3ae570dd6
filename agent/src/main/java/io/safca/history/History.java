package io.safca.history;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The histories of at most {@link #MOST_POOLS} pools, by name, so that one outlives its pool. Each has at most about 620
 * points of 144 bytes, which bounds the whole at 5 MB.
 *
 * <p>Once there is no room, a pool with work takes the place of the one with the lowest {@link Priority} and the fewest
 * tasks, if it has a higher priority than that one, or the same while that one is idle.
 */
public final class History {
    static final int MOST_POOLS = 50;

    private static final long LATELY = 10 * Nanos.SECOND;
    private static final long HOUR = 3600 * Nanos.SECOND;
    private static final long CLOCK_STEP_MILLIS = 1000;

    private enum Priority {
        CALM,
        WAS_IN_TROUBLE,
        IN_TROUBLE,
        SERVES_REQUESTS
    }

    private static final class Entry {
        final String pool;
        final Series series = new Series();
        Kind kind = Kind.ORDINARY;
        long tasks;
        long busyAt;
        long troubledAt = -Nanos.NEVER;

        Entry(String pool) {
            this.pool = pool;
        }

        Priority priority(long now) {
            return History.priority(kind, now - troubledAt);
        }
    }

    /** All guarded by this. */
    private final Map<String, Entry> entries = new HashMap<>();

    /** Sought once a second, since thousands of pools may ask for a place many times in one. */
    private @Nullable Entry weakest;

    private long soughtAt;
    private long epochOffset;

    /** The gauges are asked for only if the pool has a history. */
    public synchronized void record(
            String pool,
            Kind kind,
            Sample sample,
            Supplier<Gauges> gauges,
            Verdict verdict,
            Architecture architecture) {
        long now = sample.now();
        boolean troubled = verdict.isTrouble() || sample.counts().rejected() > 0;
        Entry entry = entries.get(pool);
        if (entry == null && !sample.idle()) {
            entry = admit(pool, priority(kind, troubled ? 0 : Nanos.NEVER), now);
        }
        if (entry != null) {
            entry.kind = kind;
            entry.tasks += sample.counts().submitted();
            entry.busyAt = sample.idle() ? entry.busyAt : now;
            entry.troubledAt = troubled ? now : entry.troubledAt;
            entry.series.add(sample, gauges.get(), verdict, architecture);
        }
    }

    /** The pool has ended. */
    public synchronized void interrupt(String pool) {
        Entry entry = entries.get(pool);
        if (entry != null) {
            entry.series.interrupt();
        }
    }

    private static Priority priority(Kind kind, long sinceTrouble) {
        if (kind == Kind.REQUEST) {
            return Priority.SERVES_REQUESTS;
        }
        return sinceTrouble < LATELY
                ? Priority.IN_TROUBLE
                : sinceTrouble < HOUR ? Priority.WAS_IN_TROUBLE : Priority.CALM;
    }

    private @Nullable Entry admit(String pool, Priority priority, long now) {
        if (entries.size() == MOST_POOLS && !evictFor(priority, now)) {
            return null;
        }
        Entry entry = new Entry(pool);
        entries.put(pool, entry);
        return entry;
    }

    private boolean evictFor(Priority priority, long now) {
        if (weakest == null || now - soughtAt >= Nanos.SECOND) {
            soughtAt = now;
            weakest = Collections.min(
                    entries.values(),
                    Comparator.comparing((Entry entry) -> entry.priority(now)).thenComparingLong(entry -> entry.tasks));
        }
        int order = priority.compareTo(weakest.priority(now));
        if (order < 0 || (order == 0 && now - weakest.busyAt < LATELY)) {
            return false;
        }
        entries.remove(weakest.pool);
        weakest = null;
        return true;
    }

    /** Those with the most tasks first. */
    public synchronized List<String> pools() {
        return entries.values().stream()
                .sorted(Comparator.comparingLong((Entry entry) -> -entry.tasks).thenComparing(entry -> entry.pool))
                .map(entry -> entry.pool)
                .toList();
    }

    /**
     * The points that end after {@code since}, oldest first.
     *
     * @param now on the agent's clock
     * @param epochMillis the same instant on the system's, which {@code since} and the points' times are on
     */
    public List<HistoryPoint> of(String pool, long since, long now, long epochMillis) {
        List<HistoryPoint> points;
        long offset;
        synchronized (this) {
            // A point keeps its time from one answer to the next, unless the system's clock has been set.
            offset = epochMillis - now / Nanos.MILLI;
            epochOffset = Math.abs(offset - epochOffset) > CLOCK_STEP_MILLIS ? offset : epochOffset;
            Entry entry = entries.get(pool);
            points = entry == null ? List.of() : entry.series.points(now / Nanos.MILLI);
            offset = epochOffset;
        }
        long shift = offset;
        return points.stream()
                .filter(point -> Points.end(point) + shift > since)
                .map(point -> Points.later(point, shift))
                .toList();
    }
}
