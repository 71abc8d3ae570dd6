package io.safca.benchmarks.incidents.testbed;

import io.safca.protocol.state.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What the service notes of itself every second, and at each change of verdict. Callers are the most at once since the
 * reading before.
 *
 * @param verdict of the request pool; null without the agent
 * @param threads its platform threads
 * @param heapBytes what has survived a collection
 */
public record ServiceReading(
        long epochMillis,
        @Nullable Verdict verdict,
        int databaseCallers,
        int partnerCallers,
        int cpuCallers,
        int threads,
        long heapBytes,
        long residentBytes) {}
