package io.safca.console.record;

import io.safca.protocol.state.Incident;
import java.util.List;

/**
 * A run, as read from its file or from an agent's history.
 *
 * @param started milliseconds since the epoch
 * @param ended the time of its last sample
 * @param pools sorted by name
 * @param incidents newest first; a file has them only among its events
 * @param warnings what is missing from it
 */
public record Recording(
        String target,
        long started,
        long ended,
        List<PoolHistory> pools,
        List<RecordedEvent> events,
        List<Incident> incidents,
        List<String> warnings) {
    static final String FORMAT = "safca-recording";

    /** Rises when an older reader would misread a file. New keys and new types of line leave it as it is. */
    static final int VERSION = 1;
}
