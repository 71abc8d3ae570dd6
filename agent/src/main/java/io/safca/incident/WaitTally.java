package io.safca.incident;

import io.safca.probe.worker.WaitOrder;
import io.safca.protocol.state.Wait;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up where an episode's workers were found, so that the place where they spent most time wins over one moment's. */
final class WaitTally {
    private static final int MOST_PLACES = 64;
    private static final int MOST_SHOWN = 4;

    private final Map<Place, Seen> places = new HashMap<>();

    /** A lock's owner changes from one moment to the next, and so does the line of code that computes. */
    private record Place(Wait.Kind kind, String endpoint, String frame, String target) {
        static Place of(Wait wait) {
            boolean computes = wait.kind() == Wait.Kind.CPU;
            return new Place(
                    wait.kind(),
                    wait.endpoint(),
                    computes ? wait.frame().replaceFirst("\\(.*", "") : wait.frame(),
                    computes || wait.kind() == Wait.Kind.LOCK ? "" : wait.target());
        }
    }

    private record Seen(Wait largest, long workers) {
        Seen plus(Seen other) {
            return new Seen(
                    other.largest.workers() >= largest.workers() ? other.largest : largest, workers + other.workers);
        }
    }

    void add(List<Wait> waits) {
        waits.forEach(wait -> places.merge(Place.of(wait), new Seen(wait, wait.workers()), Seen::plus));
        while (places.size() > MOST_PLACES) {
            places.values().stream()
                    .min(Comparator.comparingLong(Seen::workers))
                    .ifPresent(places.values()::remove);
        }
    }

    /** The cause first, and nothing else of healthy endpoints. Each has the most workers that were there at once. */
    List<Wait> ranked(Collection<String> slowEndpoints) {
        List<Wait> byTime = places.values().stream()
                .sorted(Comparator.comparingLong(Seen::workers).reversed())
                .map(Seen::largest)
                .toList();
        List<Wait> ordered = WaitOrder.causeFirst(byTime, slowEndpoints);
        return ordered.stream()
                .filter(wait -> wait.equals(ordered.get(0))
                        || slowEndpoints.isEmpty()
                        || slowEndpoints.contains(wait.endpoint()))
                .limit(MOST_SHOWN)
                .toList();
    }
}
