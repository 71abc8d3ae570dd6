package io.safca.console.fleet.peer;

import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Evens out the peers' nodes, so that a peer which is added, or comes back, takes its part. */
final class Spread {
    /** A node that moves is unheard for a moment, so a small difference is left alone. */
    private static final double TOLERANCE = 1.1;

    /** A peer that has just started is slow, and turns nodes away if too many come at once. */
    private static final int MOST_AT_ONCE = 25;

    private Spread() {}

    /**
     * The peers to which one should send nodes now, one for each node. It fills half of each gap at a time, since other peers are
     * sending too.
     *
     * @param counts the nodes of every peer, its own too
     */
    static List<URI> moves(URI self, Map<URI, Integer> counts) {
        double mean =
                counts.values().stream().mapToInt(Integer::intValue).average().orElse(0);
        int own = counts.getOrDefault(self, 0);
        List<URI> moves = new ArrayList<>();
        for (Map.Entry<URI, Integer> other : new TreeMap<>(counts).entrySet()) {
            int gap = (int) Math.ceil(mean) - other.getValue();
            if (own > TOLERANCE * other.getValue() + 1) {
                int surplus = own - (int) Math.ceil(mean) - moves.size();
                moves.addAll(Collections.nCopies(
                        Math.max(0, Math.min(MOST_AT_ONCE, Math.min(surplus, (gap + 1) / 2))), other.getKey()));
            }
        }
        return moves;
    }
}
