package io.safca.benchmarks.incidents.trial;

import io.safca.benchmarks.incidents.testbed.ServiceReading;
import io.safca.protocol.state.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The agent's verdicts on the request pool during an incident.
 *
 * @param early the one that stood 5 s after the start, or at the end of a shorter incident
 * @param changes the first one, away from the calm verdict, included
 */
public record Verdicts(Verdict early, int changes) {
    private static final long EARLY_MILLIS = 5000;

    /** Returns null without the agent. The incident's start and end are in the readings' time. */
    static @Nullable Verdicts of(List<ServiceReading> readings, long start, long end) {
        Verdict early = null;
        Verdict last = null;
        int changes = 0;
        for (ServiceReading reading : readings) {
            if (reading.epochMillis() >= end) {
                break;
            }
            if (reading.epochMillis() >= start && reading.verdict() != last) {
                changes++;
            }
            last = reading.verdict();
            if (reading.epochMillis() <= start + EARLY_MILLIS) {
                early = last;
            }
        }
        return early == null ? null : new Verdicts(early, changes);
    }
}
