package io.safca.incident;

import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** An incident in the making. The loop adds its figures, and a background thread its waits; its monitor guards both. */
final class Episode {
    private static final int MOST_ENDPOINTS = 5;
    private static final int MOST_MISSES = 3;

    /** Stacks are taken at gaps that double between these, since taking them stops the JVM for a moment. */
    private static final long FIRST_GAP = Nanos.SECOND / 2;

    private static final long LONGEST_GAP = 16 * Nanos.SECOND;

    final Pool pool;
    private final long began = System.currentTimeMillis();
    private final int salt = ThreadLocalRandom.current().nextInt();
    private final LoadTally tally;
    private final WaitTally waits = new WaitTally();
    private final Set<String> slowEndpoints = new LinkedHashSet<>();
    private Circumstances circumstances;
    private long seenAt;
    private boolean underPressure;
    private long stacksDue;
    private int misses;
    private volatile @Nullable Wait cause;
    private long gap = FIRST_GAP;

    Episode(Pool pool, UsualLoad usual, Circumstances circumstances, long now) {
        this.pool = pool;
        this.tally = new LoadTally(usual);
        this.circumstances = circumstances;
        this.seenAt = now;
    }

    synchronized void add(Observation seen, Circumstances now) {
        tally.add(seen, seen.sample().now() - seenAt);
        seenAt = seen.sample().now();
        underPressure = seen.underPressure();
        if (underPressure) {
            circumstances = now;
            seen.slowEndpoints().stream()
                    .takeWhile(name -> slowEndpoints.size() < MOST_ENDPOINTS)
                    .forEach(slowEndpoints::add);
        }
    }

    synchronized long duration() {
        return tally.duration();
    }

    synchronized long timeUnderPressure() {
        return tally.timeUnderPressure();
    }

    /** In a calm spell, the workers' places would say nothing of the trouble. */
    synchronized boolean wantsStacks() {
        return underPressure && seenAt >= stacksDue;
    }

    /** Returns false if nobody was found, and another try is about to follow. */
    synchronized boolean found(List<Wait> found) {
        waits.add(found);
        cause = waits().stream().findFirst().orElse(null);
        if (found.isEmpty() && ++misses <= MOST_MISSES) {
            return false;
        }
        stacksDue = seenAt + gap;
        gap = Math.min(LONGEST_GAP, 2 * gap);
        return true;
    }

    /** Null until a worker has been found. */
    @Nullable
    Wait cause() {
        return cause;
    }

    private List<Wait> waits() {
        return waits.ranked(slowEndpoints);
    }

    /** The loop's verdict rests on figures alone. Whether the workers compute is better known from where they were found. */
    private static Verdict settle(Verdict concluded, List<Wait> ranked) {
        if (ranked.isEmpty()) {
            return concluded;
        }
        boolean computes = ranked.get(0).kind() == Wait.Kind.CPU;
        return switch (concluded) {
            case DOWNSTREAM -> computes ? Verdict.CPU_BOUND : concluded;
            case CPU_BOUND -> computes ? concluded : Verdict.SATURATED;
            default -> concluded;
        };
    }

    synchronized IncidentText text(Incident.State state) {
        List<Wait> ranked = waits();
        List<String> endpoints = slowEndpoints.isEmpty()
                ? ranked.stream()
                        .limit(1)
                        .map(Wait::endpoint)
                        .filter(name -> !name.isEmpty())
                        .toList()
                : List.copyOf(slowEndpoints);
        String id = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-")
                        .format(Instant.ofEpochMilli(began).atOffset(ZoneOffset.UTC))
                + HexFormat.of().toHexDigits(salt);
        Incident facts = new Incident(
                id,
                pool.name().toString(),
                state,
                began,
                began + tally.duration() / Nanos.MILLI,
                settle(tally.verdict(), ranked),
                endpoints,
                ranked,
                tally.load(),
                List.of());
        return new IncidentText(facts, circumstances, tally.timeBlocked(), tally.servedWhileBlocked());
    }
}
