package io.safca.protocol.state;

import io.safca.protocol.Text;
import java.util.List;
import java.util.Objects;

/**
 * One episode of trouble in one pool.
 *
 * @param began in milliseconds since the epoch
 * @param ended when the pool was last in trouble, which is not final unless the state is {@code ENDED}
 * @param verdict the one that the pool had for longest
 * @param endpoints those that were slow, or else the one in which most workers were
 * @param waits where the workers were, with the cause first; empty if none was found at work
 * @param lines the record in words: what happened, the cause, the load, what the agent did and gained, and what to change
 */
public record Incident(
        String id,
        String pool,
        State state,
        long began,
        long ended,
        Verdict verdict,
        List<String> endpoints,
        List<Wait> waits,
        Load load,
        List<String> lines) {

    public enum State {
        OPEN,
        ENDED,
        /** It was open when another run of the JVM last saved it. */
        UNFINISHED
    }

    /**
     * The pool's figures from the beginning to the end. Rates are per second, and times in seconds.
     *
     * @param size the pool's own threads
     * @param usualArrivalRate before the incident; 0 if it was idle or new
     * @param usualRunSeconds the mean before the incident; 0 if no task had ended
     * @param meanRunSeconds of the tasks that ended, which leaves out those that hung
     * @param refused the late requests that were answered with 503
     * @param longestWaitSeconds in the queue
     * @param mostBusy leaves out the workers of held requests
     */
    public record Load(
            int size,
            double usualArrivalRate,
            double peakArrivalRate,
            double usualRunSeconds,
            double meanRunSeconds,
            long submitted,
            long completed,
            long rejected,
            long refused,
            int mostQueued,
            double longestWaitSeconds,
            int mostBusy,
            int mostBorrowed,
            int mostHeld) {}

    public Incident {
        id = Text.plain(id);
        pool = Text.plain(pool);
        Objects.requireNonNull(state);
        Objects.requireNonNull(verdict);
        Objects.requireNonNull(load);
        endpoints = endpoints.stream().map(Text::plain).toList();
        waits = List.copyOf(waits);
        lines = lines.stream().map(Text::plain).toList();
    }
}
